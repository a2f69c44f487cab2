package dev.procession.engine.forecast;

import com.carrotsearch.hppc.IntIntHashMap;
import java.util.List;

/** The predictors that forecasts go by. The first is always {@link Predictor#STEP}. Immutable. */
final class Features {
  static final int STEP = 0;

  private final List<Feature> all;
  private final IntIntHashMap byKey = new IntIntHashMap();

  Features(List<Feature> all) {
    this.all = all;
    for (int index = 0; index < all.size(); index++) {
      byKey.put(all.get(index).predictor().key(all.get(index).isText()), index);
    }
  }

  int size() {
    return all.size();
  }

  Feature get(int index) {
    return all.get(index);
  }

  /** A situation's bin for each feature. */
  byte[] bins(int[] predictors) {
    byte[] bins = new byte[all.size()];
    for (int at = 0; at < predictors.length; at += 2) {
      int index = byKey.getOrDefault(predictors[at], -1);
      if (index >= 0) {
        bins[index] = (byte) all.get(index).bin(predictors[at + 1]);
      }
    }
    return bins;
  }
}

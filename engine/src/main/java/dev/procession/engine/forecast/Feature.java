package dev.procession.engine.forecast;

import com.carrotsearch.hppc.FloatArrayList;
import com.carrotsearch.hppc.IntIntHashMap;
import dev.procession.engine.fact.Predictor;
import dev.procession.engine.fact.Situation;
import java.util.Arrays;
import java.util.List;

/**
 * A predictor, cut into at most 64 bins. Bin 0 stands for its absence, or for a text that is rare.
 *
 * @param floors of a number, the least value of each bin from 1 on; empty for a text
 * @param texts of a text, the one of each bin from 1 on; empty for a number
 * @param binsByCode the bins of those texts
 */
@SuppressWarnings("ArrayRecordComponent") // It is never compared.
record Feature(Predictor predictor, float[] floors, List<String> texts, IntIntHashMap binsByCode) {
  static final int BINS = Long.SIZE;

  static Feature ofTexts(Predictor predictor, List<String> texts) {
    IntIntHashMap bins = new IntIntHashMap();
    for (int index = 0; index < texts.size(); index++) {
      bins.put(Situation.code(texts.get(index)), index + 1);
    }
    return new Feature(predictor, new float[0], texts, bins);
  }

  /** Each bin gets about as many of the values, but a value is never split between two. */
  static Feature ofNumbers(Predictor predictor, float[] values) {
    Arrays.sort(values);
    FloatArrayList floors = new FloatArrayList();
    for (int at = 0; at < values.length && floors.size() < BINS - 1; ) {
      floors.add(values[at]);
      at += Math.max(1, (values.length - at) / (BINS - floors.size()));
      while (at < values.length && values[at] == floors.get(floors.size() - 1)) {
        at++;
      }
    }
    if (floors.size() < BINS - 1 && values[values.length - 1] > floors.get(floors.size() - 1)) {
      floors.add(values[values.length - 1]);
    }
    return new Feature(predictor, floors.toArray(), List.of(), new IntIntHashMap(0));
  }

  boolean isText() {
    return floors.length == 0;
  }

  int bin(int code) {
    if (isText()) {
      return binsByCode.get(code);
    }
    int found = Arrays.binarySearch(floors, Float.intBitsToFloat(code));
    return found >= 0 ? found + 1 : Math.max(1, -found - 1);
  }
}

package dev.procession.engine.explain;

/** A number of instances: how many of them are selected, and how many are among the others. */
public record Split(long selected, long others) {
  public static final Split NONE = new Split(0, 0);

  public long total() {
    return selected + others;
  }

  /** Whether it has instances of both kinds, so that there is something to compare. */
  public boolean hasBoth() {
    return selected > 0 && others > 0;
  }

  Split minus(Split part) {
    return new Split(selected - part.selected, others - part.others);
  }
}

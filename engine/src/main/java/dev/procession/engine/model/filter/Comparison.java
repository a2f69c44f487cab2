package dev.procession.engine.model.filter;

import java.util.stream.Stream;

/** How a condition compares, in the order in which forms offer them. */
public enum Comparison {
  IS("=", "is"),
  IS_NOT("!=", "is not"),
  AT_LEAST(">=", "is at least"),
  AT_MOST("<=", "is at most"),
  ABOVE(">", "is above"),
  BELOW("<", "is below"),
  CONTAINS("~", "contains");

  private final String symbol;
  private final String words;

  Comparison(String symbol, String words) {
    this.symbol = symbol;
    this.words = words;
  }

  static Comparison of(String symbol) {
    return Stream.of(values()).filter(each -> each.symbol.equals(symbol)).findFirst().orElseThrow();
  }

  public String symbol() {
    return symbol;
  }

  public String words() {
    return words;
  }
}

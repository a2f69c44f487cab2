package dev.procession.ejb.analysis.fact;

import dev.procession.ejb.store.ReadRequest;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BinaryOperator;

/**
 * One generation's facts, as they stand at one moment. {@link FactWriter#TABLES} has their tables.
 * Answers are shared by their query and their readers' code, so what else a reader uses must follow
 * from the query. For one thread.
 */
public final class FactSnapshot {

  private final FactSession session;
  private final SharedAnswers answers;
  private final long stamp;
  private final FactColumns columns;
  private final boolean current;
  private final boolean hasForecasts;

  FactSnapshot(FactSession session, SharedAnswers answers, boolean current, boolean hasForecasts) {
    this.hasForecasts = hasForecasts;
    this.session = session;
    this.answers = answers;
    this.current = current;
    // Another thread may just have begun to load them anew.
    stamp =
        session
            .list(
                Query.of("SELECT stamp FROM progress WHERE loaded_up_to IS NULL"), FactRow::number)
            .stream()
            .findFirst()
            .orElseThrow(FactsLoadingException::new);
    columns = new FactColumns(list(FactColumns.ALL, FactColumns::slot));
  }

  /** Whether it has all that was committed before it was asked for. */
  public boolean isCurrent() {
    return current;
  }

  /**
   * Must be called before the columns of forecasts are read.
   *
   * @throws ForecastsNeededException unless they were renewed for this reading
   */
  public void needForecasts() {
    if (!hasForecasts) {
      throw new ForecastsNeededException();
    }
  }

  public FactColumns columns() {
    return columns;
  }

  /**
   * The rows of a query.
   *
   * @throws AnswerTooLargeException if they would take too much memory
   */
  public <T> List<T> list(Query query, FactRow.Reader<T> reader) {
    List<T> rows = new ArrayList<>();
    return shared(
        query,
        List.of(reader.getClass()),
        Collections.unmodifiableList(rows),
        row -> rows.add(reader.read(row)));
  }

  public <T> T one(Query query, FactRow.Reader<T> reader) {
    return list(query, reader).get(0);
  }

  /**
   * The rows of a query by a key in their first columns, in the order of their first appearance.
   */
  public <K, V> Map<K, V> merged(
      Query query, FactRow.Reader<K> key, FactRow.Reader<V> value, BinaryOperator<V> merge) {
    Map<K, V> rows = new LinkedHashMap<>();
    return shared(
        query,
        List.of(key.getClass(), value.getClass()),
        Collections.unmodifiableMap(rows),
        row -> {
          int before = rows.size();
          rows.merge(key.read(row), value.read(row), merge);
          return rows.size() > before;
        });
  }

  /** Fills a result, unless someone has. Taking a row tells whether the result has grown. */
  @SuppressWarnings("unchecked") // The same query has the same reader.
  private <T> T shared(
      Query query, List<Class<?>> readers, T result, FactRow.Reader<Boolean> taking) {
    // Asked here and not in the computation, for which other callers may be waiting.
    ReadRequest.checkCaller();
    return (T)
        answers.get(
            new SharedAnswers.Question(stamp, query, readers),
            () -> {
              AtomicLong bytes = new AtomicLong();
              session.each(
                  query,
                  row -> {
                    if (taking.read(row)
                        && bytes.addAndGet(row.weight()) > SharedAnswers.MOST_BYTES) {
                      throw new AnswerTooLargeException();
                    }
                  });
              return new SharedAnswers.Answer(result, bytes.get());
            });
  }
}

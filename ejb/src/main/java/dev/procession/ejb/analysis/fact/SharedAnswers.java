package dev.procession.ejb.analysis.fact;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import com.google.common.util.concurrent.UncheckedExecutionException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.function.Supplier;

/**
 * The latest answers. Viewers who ask the same of the same facts get one answer, which is computed
 * once, also when they ask at the same time. Any thread may call it.
 */
final class SharedAnswers {
  /** About how much heap one answer may take, and how much all that are kept. */
  static final long MOST_BYTES = 48 << 20;

  private final Cache<Question, Answer> answers =
      CacheBuilder.newBuilder()
          .concurrencyLevel(1)
          .maximumWeight(MOST_BYTES)
          .<Question, Answer>weigher(
              (question, answer) -> (int) answer.bytes() + 4 * question.query().text().length())
          .expireAfterAccess(Duration.ofMinutes(1))
          .build();

  /** A query of the facts as one write has left them. */
  record Question(long stamp, Query query, List<Class<?>> readers) {}

  record Answer(Object value, long bytes) {}

  Object get(Question question, Supplier<Answer> computation) {
    try {
      return answers.get(question, computation::get).value();
    } catch (ExecutionException | UncheckedExecutionException e) {
      Throwables.throwIfUnchecked(requireNonNull(e.getCause()));
      throw new IllegalStateException(e);
    }
  }

  /** Frees the answers that nobody has asked for lately. */
  void forgetOld() {
    answers.cleanUp();
  }

  void clear() {
    answers.invalidateAll();
  }
}

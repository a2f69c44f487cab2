package dev.procession.web.view;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.procession.ejb.delivery.view.ViewPart;
import dev.procession.engine.field.Mismatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ViewQueryTest {
  @ParameterizedTest
  @CsvSource({
    "in=region=N&period=week, table:by=x, in=region=N&period=week&by=x",
    "in=region=N&in=size=L, table:in=region=S, in=size=L&in=region=S",
    "in=data.\"a=b\"=1, table:in=data.\"a=c\"=1, in=data.\"a=b\"=1&in=data.\"a=c\"=1",
    "where=a>1&status=running, table:where=a<9&status=parked, where=a>1&where=a<9&status=parked",
    "period=week, table:from=2026-01-01, from=2026-01-01",
    "activity=A, table:activity=B&next=C, activity=B&next=C",
    "has=A&period=week, list:sort=-age, has=A&sort=-age"
  })
  void aPartTakesWhatTheViewSaysOfOtherSubjects(String view, String part, String together) {
    assertThat(ViewQuery.inView(ViewPart.of(part), ViewQuery.of(view)))
        .isEqualTo(ViewQuery.of(together));
  }

  @ParameterizedTest
  @CsvSource({
    "has=A&period=week, table:by=x&has=A&has=B&period=week, by=x&has=B",
    "in=r=N&in=r=S, table:in=r=N, in=r=N",
    "in=r=N&in=r=S, table:in=r=S&in=r=N&by=x, by=x",
    "period=week, list:period=week, period=week"
  })
  void anAddedPartKeepsOnlyWhatTheViewDoesNotGiveIt(String view, String part, String kept) {
    assertThat(ViewQuery.beyond(ViewPart.of(part), ViewQuery.of(view)).text())
        .isEqualTo(ViewQuery.of(kept).text());
  }

  @Test
  void aGarbledEscapeIsRefused() {
    assertThatThrownBy(() -> ViewQuery.of("search=100%")).isInstanceOf(Mismatch.class);
  }
}

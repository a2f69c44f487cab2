package dev.procession.engine.kpi;

import java.math.BigDecimal;

/**
 * Where a count or a sum is heading. The period ends between {@code low} and {@code high} about
 * four times in five, and as often above {@code expected} as below.
 *
 * @param unseen what the days before the KPI's first share would have added, where that lies within
 *     the period
 * @param canFall whether the KPI has lately had a negative day or hour
 * @param early whether less than a tenth of the period's usual business has passed
 */
public record PeriodEnd(
    BigDecimal expected,
    BigDecimal low,
    BigDecimal high,
    BigDecimal unseen,
    boolean canFall,
    boolean early) {}

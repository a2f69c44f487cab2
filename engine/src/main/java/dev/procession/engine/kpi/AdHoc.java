package dev.procession.engine.kpi;

import com.google.common.collect.ImmutableListMultimap;
import org.jspecify.annotations.Nullable;

/**
 * What a measure is made of that has no cells, and so is read from the facts.
 *
 * @param shares the model's measure whose shares it takes, if any
 * @param of otherwise the value or field that it aggregates, at the instance's start; null to count
 * @param filter the parameters of a filter that the instances must meet
 */
public record AdHoc(
    @Nullable Measure shares, @Nullable String of, ImmutableListMultimap<String, String> filter) {}

package dev.procession.ejb.operations;

import java.util.List;

/**
 * What verifying a process found.
 *
 * @param instances how many were computed again and compared
 * @param events how many these have
 * @param busy how many more had events on their way, and were taken as they are stored
 * @param differences the first of them, each in a sentence
 * @param more how many further differences there are
 */
public record Verdict(
    long instances, long events, long busy, List<String> differences, long more) {}

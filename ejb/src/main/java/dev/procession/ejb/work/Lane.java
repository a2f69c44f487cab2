package dev.procession.ejb.work;

import java.time.Instant;

/** A round that is under way on a managed thread, and the work requests and items that it holds. */
public record Lane(String thread, Instant since, int workRequests, int items) {}

package dev.procession.web.http;

/** The answer of a route that counts something. */
public record Count(long count) {}

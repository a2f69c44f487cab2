package dev.procession.ejb.analysis.fact;

import java.nio.file.Path;

/** Where this node keeps its file of facts. All that is in it may be deleted. */
public record FactFolder(Path path) {}

package dev.procession.ear;

import dev.procession.ear.stack.SharedServer;
import org.junit.platform.suite.api.IncludeClassNamePatterns;
import org.junit.platform.suite.api.IncludeTags;
import org.junit.platform.suite.api.SelectPackages;
import org.junit.platform.suite.api.Suite;

/**
 * The tests on the shared server. They run in one JVM, beside {@link OwnServersSuite} in another.
 */
@Suite
@SelectPackages("dev.procession")
@IncludeClassNamePatterns(".*IT")
@IncludeTags(SharedServer.TAG)
class SharedServerSuite {}

package dev.procession.ear;

import dev.procession.ear.stack.Browsing;
import org.junit.platform.suite.api.IncludeClassNamePatterns;
import org.junit.platform.suite.api.IncludeTags;
import org.junit.platform.suite.api.SelectPackages;
import org.junit.platform.suite.api.Suite;

/** The tests that use the browser. Each suite runs in a JVM of its own, at the same time. */
@Suite
@SelectPackages("dev.procession")
@IncludeClassNamePatterns(".*IT")
@IncludeTags(Browsing.TAG)
class BrowserSuite {}

package dev.procession.ear;

import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import org.junit.platform.suite.api.ExcludeTags;
import org.junit.platform.suite.api.IncludeClassNamePatterns;
import org.junit.platform.suite.api.IncludeTags;
import org.junit.platform.suite.api.SelectPackages;
import org.junit.platform.suite.api.Suite;

/** The tests that share a server and need no browser. */
@Suite
@SelectPackages("dev.procession")
@IncludeClassNamePatterns(".*IT")
@IncludeTags(SharedServer.TAG)
@ExcludeTags(Browsing.TAG)
class SharedServerSuite {}

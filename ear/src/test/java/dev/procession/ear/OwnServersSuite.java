package dev.procession.ear;

import dev.procession.ear.stack.Browsing;
import dev.procession.ear.stack.SharedServer;
import org.junit.platform.suite.api.ExcludeTags;
import org.junit.platform.suite.api.IncludeClassNamePatterns;
import org.junit.platform.suite.api.SelectPackages;
import org.junit.platform.suite.api.Suite;

/** All other tests: those that start a server or a database of their own, or need none. */
@Suite
@SelectPackages("dev.procession")
@IncludeClassNamePatterns(".*IT")
@ExcludeTags({SharedServer.TAG, Browsing.TAG})
class OwnServersSuite {}

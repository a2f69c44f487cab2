package dev.procession.engine.chain;

import com.google.common.collect.Sets;
import dev.procession.api.chain.Plugin;
import dev.procession.api.chain.Setup;
import dev.procession.engine.chain.codec.ClassifierCodec;
import dev.procession.engine.chain.codec.DiagnosticCodec;
import dev.procession.engine.chain.codec.JsonCodec;
import dev.procession.engine.chain.codec.MapperCodec;
import dev.procession.engine.chain.codec.StringCodec;
import dev.procession.engine.chain.codec.XmlCodec;
import dev.procession.engine.chain.folder.FolderManager;
import dev.procession.engine.chain.folder.FolderTransport;
import dev.procession.engine.chain.format.CbeCodec;
import dev.procession.engine.chain.format.IbmBpmCodec;
import dev.procession.engine.chain.format.ZeebeCodec;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** The plug-ins that need no entry under {@code connectivityPlugins}. */
final class BuiltIns {
  /** It needs the server's broker, so the {@link ChainHost} makes it. */
  static final String JMS_TRANSPORT = "jmsTransport";

  static final Map<String, Function<Setup, Plugin>> PLUGINS =
      Map.ofEntries(
          Map.entry("cloudEventsCodec", CloudEventsCodec::new),
          Map.entry("stringCodec", StringCodec::new),
          Map.entry("jsonCodec", JsonCodec::new),
          Map.entry("xmlCodec", XmlCodec::new),
          Map.entry("mapperCodec", MapperCodec::new),
          Map.entry("classifierCodec", ClassifierCodec::new),
          Map.entry("diagnosticCodec", DiagnosticCodec::new),
          Map.entry("zeebeCodec", ZeebeCodec::new),
          Map.entry("ibmBpmCodec", IbmBpmCodec::new),
          Map.entry("cbeCodec", CbeCodec::new),
          Map.entry("httpTransport", HttpTransport::new),
          Map.entry("folderTransport", FolderTransport::new));

  static final Map<String, Class<?>> MANAGERS = Map.of("folderTransport", FolderManager.class);

  static final Set<String> NAMES = Sets.union(PLUGINS.keySet(), Set.of(JMS_TRANSPORT));

  private BuiltIns() {}
}

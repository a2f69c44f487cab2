package dev.procession.engine.chain;

import dev.procession.api.chain.ChainManager;
import dev.procession.api.chain.DynamicChains;
import dev.procession.api.chain.Plugin;
import dev.procession.api.chain.Setup;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The classes of the declared plug-ins, all loaded before any is constructed. Immutable. */
final class PluginClasses {
  private final Map<String, Class<?>> classes = new HashMap<>();
  private final ChainHost host;

  PluginClasses(Connectivity file, ChainHost host) {
    this.host = host;
    // Plug-ins with the same classpath share their classes, and so can share their messages' types.
    Map<List<String>, ClassLoader> loaders = new HashMap<>(Map.of(List.of(), host.plugins()));
    for (Connectivity.DeclaredPlugin plugin : file.plugins) {
      PluginCall call = new PluginCall(plugin.line(), plugin.name(), PluginClasses.class);
      List<String> classpath = plugin.classpath();
      ClassLoader loader =
          loaders.computeIfAbsent(
              classpath, unused -> call.call("loading", () -> loader(file.folder, classpath)));
      classes.put(plugin.name(), call.call("loading", () -> load(plugin.className(), loader)));
    }
  }

  private static ClassLoader loader(Path folder, List<String> classpath) throws IOException {
    List<URL> places = new ArrayList<>();
    for (String entry : classpath) {
      Path path = folder.resolve(entry);
      Path parent = path.getParent();
      List<Path> found = new ArrayList<>();
      if (Files.exists(path)) {
        found.add(path);
      } else if (parent != null && Files.isDirectory(parent)) {
        try (DirectoryStream<Path> jars =
            Files.newDirectoryStream(parent, path.getFileName().toString())) {
          jars.forEach(found::add);
        }
      }
      if (found.isEmpty()) {
        throw new ChainException("Expected a jar or folder at " + path + ", but found none");
      }
      for (Path each : found.stream().sorted().toList()) {
        places.add(each.toUri().toURL());
      }
    }
    return new URLClassLoader(places.toArray(URL[]::new), Plugin.class.getClassLoader());
  }

  private static Class<?> load(String name, ClassLoader loader) {
    try {
      Class<?> loaded = Class.forName(name, false, loader);
      if (!Plugin.class.isAssignableFrom(loaded) && !ChainManager.class.isAssignableFrom(loaded)) {
        throw new ChainException(
            "Expected " + name + " to be a Codec, a Transport or a ChainManager, but it is none");
      }
      return loaded;
    } catch (ClassNotFoundException e) {
      throw new ChainException("Expected the class " + name + " on its classpath, but found none");
    }
  }

  /** The class whose loader a plug-in's code expects as its thread's. */
  Class<?> classOf(String plugin) {
    return classes.getOrDefault(plugin, Plugin.class);
  }

  Plugin construct(String plugin, Setup setup) throws ReflectiveOperationException {
    Class<?> declared = classes.get(plugin);
    if (declared == null) {
      return BuiltIns.PLUGINS.getOrDefault(plugin, host::jmsTransport).apply(setup);
    } else if (!Plugin.class.isAssignableFrom(declared)) {
      throw new ChainException(
          "Expected this chain manager under dynamicChainManagers, but it is not");
    }
    return declared.asSubclass(Plugin.class).getConstructor(Setup.class).newInstance(setup);
  }

  ChainManager constructManager(String plugin, Setup setup, DynamicChains chains)
      throws ReflectiveOperationException {
    Class<?> manager = classes.getOrDefault(plugin, BuiltIns.MANAGERS.get(plugin));
    if (manager == null || !ChainManager.class.isAssignableFrom(manager)) {
      throw new ChainException(
          "Expected a transport whose class is a ChainManager, but found " + plugin);
    }
    return manager
        .asSubclass(ChainManager.class)
        .getConstructor(Setup.class, DynamicChains.class)
        .newInstance(setup, chains);
  }
}

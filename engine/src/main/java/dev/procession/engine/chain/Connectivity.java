package dev.procession.engine.chain;

import dev.procession.api.chain.Settings;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.event.Limits;
import dev.procession.engine.model.yaml.Yaml;
import dev.procession.engine.model.yaml.YamlException;
import java.io.IOException;
import java.io.StringReader;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeSet;

/** What {@code connectivity.yaml} says, merged with the built-in chains. Immutable. */
public final class Connectivity {
  public static final String FILE = "connectivity.yaml";
  public static final String PROPERTIES = "connectivity.properties";

  /** The chains behind the queue of events and {@code POST /api/events}. */
  public static final String QUEUE_CHAIN = "events-jms";

  public static final String HTTP_CHAIN = "events-http";

  private static final Yaml BUILT_IN_CHAINS =
      Yaml.parse(
          """
          events-jms: [host, cloudEventsCodec, jmsTransport: {queue: procession.events}]
          events-http: [host, cloudEventsCodec, httpTransport: {refuse: true}]
          zeebe: [host, zeebeCodec, jsonCodec, httpTransport]
          ibm-bpm: [host, ibmBpmCodec, httpTransport]
          cbe: [host, cbeCodec, httpTransport]
          """);

  final Path folder;
  final boolean waitsForApplication;
  final List<DeclaredPlugin> plugins = new ArrayList<>();
  final List<DeclaredManager> managers = new ArrayList<>();
  private final Map<String, ChainDefinition> startChains = new LinkedHashMap<>();
  private final Map<String, Yaml> definitions = new LinkedHashMap<>();
  private final Set<String> known = new TreeSet<>(BuiltIns.NAMES);
  private final Substitutions substitutions;

  /** An entry of {@code connectivityPlugins}. */
  record DeclaredPlugin(String name, String className, List<String> classpath, int line) {}

  /** An entry of {@code dynamicChainManagers}. */
  record DeclaredManager(String name, String transport, Settings settings, int line) {}

  private Connectivity(Path folder, Yaml file, Substitutions substitutions) {
    this.folder = folder;
    this.substitutions = substitutions;
    file.withKeys(
        "connectivityPlugins",
        "startChains",
        "dynamicChains",
        "dynamicChainManagers",
        "waitForApplication");
    waitsForApplication = file.has("waitForApplication") && file.get("waitForApplication").flag();
    file.get("connectivityPlugins").entries("plug-ins by name").forEach(this::declare);
    for (Yaml.Entry chain : BUILT_IN_CHAINS.entries("chains")) {
      startChains.put(nameOf(chain), ChainDefinition.read(chain.value(), substitutions, known));
    }
    file.get("startChains").entries("chains by name").forEach(this::addStartChain);
    for (Yaml.Entry chain : file.get("dynamicChains").entries("chains by name")) {
      ChainDefinition.read(chain.value(), substitutions.with(name -> name), known);
      definitions.put(nameOf(chain), chain.value());
    }
    file.get("dynamicChainManagers").entries("chain managers by name").forEach(this::addManager);
  }

  /**
   * Reads the files of a data folder, which need not have any.
   *
   * @param environment the variables that {@code connectivity.properties} does not set
   */
  public static Connectivity in(Path folder, Map<String, String> environment) {
    Path file = folder.resolve(FILE);
    Properties properties = new Properties();
    properties.putAll(environment);
    try {
      properties.load(new StringReader(text(folder.resolve(PROPERTIES)).replace("\uFEFF", "")));
      return new Connectivity(
          folder,
          Yaml.parse(text(Files.exists(file) ? file : folder.resolve("connectivity.yml"))),
          new Substitutions(properties::getProperty, name -> null));
    } catch (YamlException e) {
      throw new ChainException(e);
    } catch (IOException e) {
      throw new ChainException("Cannot read " + PROPERTIES + ": " + e);
    }
  }

  private static String text(Path file) {
    try {
      return Files.exists(file) ? Files.readString(file) : "";
    } catch (CharacterCodingException e) {
      throw new ChainException(
          file.getFileName() + ": Expected text in UTF-8, but found bytes that are not");
    } catch (IOException e) {
      throw new ChainException("Cannot read " + file.getFileName() + ": " + e);
    }
  }

  private String nameOf(Yaml.Entry entry) {
    String name = substitutions.text(entry.key(), "a name");
    try {
      Limits.checkName("name", name);
    } catch (InvalidEventException e) {
      throw entry.key().error(e.reason());
    }
    return name;
  }

  private void declare(Yaml.Entry entry) {
    Yaml plugin = entry.value().withKeys("class", "classpath");
    if (!known.add(nameOf(entry))) {
      throw entry.key().expected("a name that no built-in plug-in has");
    }
    plugins.add(
        new DeclaredPlugin(
            nameOf(entry),
            substitutions.text(plugin.require("class"), "the full name of a Java class").strip(),
            plugin.get("classpath").items().stream()
                .map(each -> substitutions.text(each, "a path"))
                .toList(),
            entry.key().line()));
  }

  private void addStartChain(Yaml.Entry entry) {
    String name = nameOf(entry);
    Yaml chain = entry.value();
    if (name.equals(QUEUE_CHAIN) || name.equals(HTTP_CHAIN)) {
      throw entry.key().expected("a name other than those of the two default chains");
    } else if (chain.isList() || chain.isMapping() || chain.isNothing()) {
      startChains.put(name, ChainDefinition.read(chain, substitutions, known));
    } else {
      chain.as(
          "a list of plug-ins, or off", word -> word.matches("(?i)off|false|no") ? word : null);
      startChains.remove(name);
    }
  }

  private void addManager(Yaml.Entry entry) {
    Yaml manager = entry.value().withKeys("transport", "managerConfig");
    String transport = substitutions.text(manager.require("transport"), "a plug-in's name");
    if (!known.contains(transport)) {
      throw manager.get("transport").expected("a plug-in: " + Yaml.oneOf(known));
    }
    managers.add(
        new DeclaredManager(
            nameOf(entry),
            transport,
            substitutions.settings(manager.get("managerConfig")),
            entry.key().line()));
  }

  /** The static chains by name, in the order in which they start. */
  public Map<String, ChainDefinition> startChains() {
    return Collections.unmodifiableMap(startChains);
  }

  /** The names of the definitions under {@code dynamicChains} that end in the given transport. */
  List<String> definitionsOf(String transport) {
    Substitutions any = substitutions.with(name -> name);
    return definitions.entrySet().stream()
        .filter(
            each ->
                ChainDefinition.read(each.getValue(), any, known)
                    .transport()
                    .plugin()
                    .equals(transport))
        .map(Map.Entry::getKey)
        .toList();
  }

  /**
   * A dynamic chain.
   *
   * @throws ChainException if there is no such definition, or a substitution is missing
   */
  public ChainDefinition dynamicChain(String definition, Map<String, String> values) {
    Yaml chain = definitions.get(definition);
    if (chain == null) {
      throw new ChainException(
          "Expected a name under dynamicChains in %s, but found '%s'".formatted(FILE, definition));
    }
    try {
      return ChainDefinition.read(chain, substitutions.with(values::get), known);
    } catch (YamlException e) {
      throw new ChainException(e);
    }
  }
}

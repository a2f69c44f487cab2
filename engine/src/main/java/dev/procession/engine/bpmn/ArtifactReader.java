package dev.procession.engine.bpmn;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Reads what a file has beside its nodes and sequence flows. For one use. */
final class ArtifactReader {
  private final Map<String, Tag> byId = new HashMap<>();
  private final List<Artifact> artifacts = new ArrayList<>();
  private final List<Association> associations = new ArrayList<>();

  ArtifactReader(Tag root) {
    index(root);
    read(root, "");
  }

  List<Artifact> artifacts() {
    return List.copyOf(artifacts);
  }

  List<Association> associations() {
    return List.copyOf(associations);
  }

  private void index(Tag tag) {
    if (!tag.attribute("id").isEmpty()) {
      byId.putIfAbsent(tag.attribute("id"), tag);
    }
    tag.children().forEach(this::index);
  }

  private void read(Tag parent, String owner) {
    for (Tag tag : parent.children()) {
      switch (tag.name()) {
        case "participant" -> pool(tag);
        case "lane" -> lane(tag, owner);
        case "group" -> add(tag, Artifact.Kind.GROUP, category(tag), owner);
        case "dataObject", "dataObjectReference" -> data(tag, Artifact.Kind.DATA_OBJECT, owner);
        case "dataStore", "dataStoreReference" -> data(tag, Artifact.Kind.DATA_STORE, owner);
        case "dataInput" -> data(tag, Artifact.Kind.DATA_INPUT, owner);
        case "dataOutput" -> data(tag, Artifact.Kind.DATA_OUTPUT, owner);
        case "message" -> add(tag, Artifact.Kind.MESSAGE, tag.attribute("name"), owner);
        case "textAnnotation" ->
            add(tag, Artifact.Kind.ANNOTATION, tag.child("text").text(), owner);
        case "messageFlow" -> connect(tag, Association.Kind.MESSAGE_FLOW);
        case "association" -> connect(tag, direction(tag));
        case "dataInputAssociation" -> carry(tag, tag.child("sourceRef").text(), owner);
        case "dataOutputAssociation" -> carry(tag, owner, tag.child("targetRef").text());
        case "laneSet", "childLaneSet", "ioSpecification" -> read(tag, owner);
        case "process", "collaboration" -> read(tag, tag.attribute("id"));
        default -> {
          if (NodeKind.ofTag(tag.name()) != null) {
            read(tag, tag.attribute("id"));
          }
        }
      }
    }
  }

  private void pool(Tag tag) {
    String name = tag.attribute("name");
    artifacts.add(
        new Artifact(
            tag.attribute("id"),
            Artifact.Kind.POOL,
            name.isEmpty() ? referred(tag, "processRef").attribute("name") : name,
            tag.reference("processRef"),
            tag.has("participantMultiplicity")
                && !tag.child("participantMultiplicity").attribute("maximum").matches("[01]?"),
            List.of()));
  }

  private void lane(Tag tag, String owner) {
    String id = tag.attribute("id");
    List<String> members = tag.children("flowNodeRef").stream().map(Tag::text).toList();
    artifacts.add(
        new Artifact(id, Artifact.Kind.LANE, tag.attribute("name"), owner, false, members));
    read(tag, id);
  }

  private String category(Tag group) {
    return referred(group, "categoryValueRef").attribute("value");
  }

  private void data(Tag tag, Artifact.Kind kind, String owner) {
    Tag data = referred(tag, kind == Artifact.Kind.DATA_STORE ? "dataStoreRef" : "dataObjectRef");
    String name = (tag.attribute("name").isEmpty() ? data : tag).attribute("name");
    String state = tag.child("dataState").attribute("name");
    artifacts.add(
        new Artifact(
            tag.attribute("id"),
            kind,
            state.isEmpty() || name.endsWith("]") ? name : name + "\n[" + state + "]",
            owner,
            tag.flag("isCollection", data.flag("isCollection", false)),
            List.of()));
  }

  private void add(Tag tag, Artifact.Kind kind, String name, String owner) {
    artifacts.add(new Artifact(tag.attribute("id"), kind, name, owner, false, List.of()));
  }

  private static Association.Kind direction(Tag association) {
    return switch (association.attribute("associationDirection")) {
      case "One" -> Association.Kind.DIRECTED;
      case "Both" -> Association.Kind.BOTH_WAYS;
      default -> Association.Kind.UNDIRECTED;
    };
  }

  /** Leaves out an association with what is gone. A message flow may lead into another file. */
  private void connect(Tag tag, Association.Kind kind) {
    String source = tag.reference("sourceRef");
    String target = tag.reference("targetRef");
    if (kind == Association.Kind.MESSAGE_FLOW
        || (byId.containsKey(source) && byId.containsKey(target))) {
      associations.add(
          new Association(tag.attribute("id"), kind, tag.attribute("name"), source, target));
    }
  }

  private void carry(Tag tag, String source, String target) {
    associations.add(
        new Association(tag.attribute("id"), Association.Kind.DATA, "", source, target));
  }

  private Tag referred(Tag tag, String attribute) {
    return byId.getOrDefault(tag.reference(attribute), Tag.ABSENT);
  }
}

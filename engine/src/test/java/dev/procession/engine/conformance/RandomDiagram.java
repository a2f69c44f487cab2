package dev.procession.engine.conformance;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A diagram of nested blocks, and runs of it that are made without any net. */
final class RandomDiagram {
  private final Random random;
  private int ids;
  final String graph;
  final Supplier<List<String>> runs;

  /** The part of a graph from one node to another. */
  private record Block(
      String first, String last, String chains, String xml, Supplier<List<String>> runs) {}

  RandomDiagram(Random random) {
    this.random = random;
    Block all = block(3);
    graph = whole(all);
    runs = all.runs();
  }

  private String whole(Block block) {
    return Sketch.graph(
        "s%d>%s %s>e%d %s".formatted(++ids, block.first(), block.last(), ids, block.chains()),
        block.xml());
  }

  String task() {
    return String.valueOf((char) ('A' + random.nextInt(9)));
  }

  private Block block(int depth) {
    if (depth == 0 || random.nextInt(6) == 0) {
      String name = task();
      String id = name + "_" + ++ids;
      return random.nextInt(5) == 0
          ? new Block("x" + ids, "x" + ids, "", "", List::of)
          : new Block(id, id, "", "", () -> List.of(name));
    }
    Block one = block(depth - 1);
    Block two = block(depth - 1);
    return switch (random.nextInt(8)) {
      case 0 -> between("x", one, two, () -> (random.nextBoolean() ? one : two).runs().get());
      case 1 -> between("p", one, two, () -> shuffle(one.runs().get(), two.runs().get()));
      case 2 ->
          between(
              "o",
              one,
              two,
              () ->
                  switch (random.nextInt(3)) {
                    case 0 -> one.runs().get();
                    case 1 -> two.runs().get();
                    default -> shuffle(one.runs().get(), two.runs().get());
                  });
      case 3 -> loop(one, two);
      case 4 -> interrupted(one, two);
      default ->
          joined(
              one.first(),
              two.last(),
              one.last() + ">" + two.first(),
              one,
              two,
              () -> concat(one.runs().get(), two.runs().get()));
    };
  }

  private static Block joined(
      String first, String last, String chains, Block one, Block two, Supplier<List<String>> runs) {
    return new Block(
        first,
        last,
        String.join(" ", chains, one.chains(), two.chains()),
        one.xml() + two.xml(),
        runs);
  }

  private Block between(String kind, Block one, Block two, Supplier<List<String>> runs) {
    String split = kind + ++ids;
    String join = kind + ++ids;
    String chains =
        "%1$s>%3$s %4$s>%2$s %1$s>%5$s %6$s>%2$s"
            .formatted(split, join, one.first(), one.last(), two.first(), two.last());
    return joined(split, join, chains, one, two, runs);
  }

  private Block loop(Block body, Block back) {
    String entry = "x" + ++ids;
    String choice = "x" + ++ids;
    String exit = "x" + ++ids;
    String chains =
        "%1$s>%3$s %4$s>%2$s>%5$s %6$s>%1$s %2$s>%7$s"
            .formatted(entry, choice, body.first(), body.last(), back.first(), back.last(), exit);
    return joined(
        entry,
        exit,
        chains,
        body,
        back,
        () ->
            random.nextBoolean()
                ? body.runs().get()
                : concat(concat(body.runs().get(), back.runs().get()), body.runs().get()));
  }

  /** A sub-process with a timer, whose handler goes on after it or begins it again. */
  private Block interrupted(Block inner, Block handler) {
    String sub = "in" + ++ids;
    String timer = "t" + ids;
    String after = "x" + ids;
    boolean again = random.nextBoolean();
    String xml =
        Sketch.node("subProcess " + sub, whole(inner))
            + Sketch.node(
                "boundaryEvent %s attachedToRef='%s'".formatted(timer, sub),
                "<timerEventDefinition/>");
    String chains =
        "%s>%s %s>%s %s>%s %s"
            .formatted(
                sub,
                after,
                timer,
                handler.first(),
                handler.last(),
                again ? sub : after,
                handler.chains());
    return new Block(
        sub,
        after,
        chains,
        xml + handler.xml(),
        () -> {
          List<String> run = inner.runs().get();
          if (random.nextBoolean()) {
            return run;
          }
          List<String> cut =
              concat(run.subList(0, random.nextInt(run.size() + 1)), handler.runs().get());
          return again ? concat(cut, inner.runs().get()) : cut;
        });
  }

  private static List<String> concat(List<String> one, List<String> two) {
    return Stream.concat(one.stream(), two.stream()).toList();
  }

  private List<String> shuffle(List<String> one, List<String> two) {
    Deque<String> left = new ArrayDeque<>(one);
    Deque<String> right = new ArrayDeque<>(two);
    List<String> both = new ArrayList<>();
    while (!left.isEmpty() || !right.isEmpty()) {
      both.add((right.isEmpty() || (!left.isEmpty() && random.nextBoolean()) ? left : right).pop());
    }
    return both;
  }
}

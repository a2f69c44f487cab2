package dev.procession.engine.language.syntax;

import com.google.common.collect.Sets;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.ListTokenSource;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.atn.PredictionMode;

/**
 * Parses EPL. Every method throws {@link SourceException} at the first mistake. The trees that come
 * out are at most {@value #MAX_DEPTH} deep, so later steps may recurse over them.
 */
public final class Syntax {
  static final int MAX_DEPTH = 250;

  /** Any other keyword may name a model's metric or field. */
  private static final Set<String> IN_EXPRESSIONS = Set.of("and", "or", "xor", "not");

  private static final Set<String> IN_EVENT_EXPRESSIONS =
      Sets.union(
          IN_EXPRESSIONS,
          Set.of("all", "as", "at", "completed", "in", "unmatched", "wait", "within"));

  private Syntax() {}

  /** Parses a file of events and monitors. */
  public static SourceUnit unit(Source source) {
    return new UnitReader(source).read(parse(source, word -> true, EplParser::program));
  }

  /** Parses an event expression that stands alone, and adds to the remarks. */
  public static EventExpr eventExpression(Source source, List<Remark> remarks) {
    var tree = parse(source, IN_EVENT_EXPRESSIONS::contains, EplParser::lonePattern);
    return new EventExprReader(new ExprReader(source), remarks).read(tree.pattern());
  }

  /** Parses an expression that stands alone, as in a model. */
  public static Expr expression(Source source) {
    var tree = parse(source, IN_EXPRESSIONS::contains, EplParser::loneExpression);
    return new ExprReader(source).expression(tree.expression());
  }

  private static <T extends ParserRuleContext> T parse(
      Source source, Predicate<String> reserved, Function<EplParser, T> rule) {
    EplParser parser =
        new EplParser(new CommonTokenStream(new ListTokenSource(Tokenizer.of(source, reserved))));
    parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    parser.removeErrorListeners();
    parser.addErrorListener(new SyntaxErrors(source));
    T tree;
    try {
      tree = rule.apply(parser);
    } catch (StackOverflowError e) {
      // Brackets are counted beforehand, but a run of prefix operators nests without any.
      throw tooDeep(source.start());
    }
    checkDepth(source, tree, 0);
    return tree;
  }

  private static void checkDepth(Source source, ParserRuleContext node, int depth) {
    if (depth > MAX_DEPTH) {
      throw tooDeep(source.placeOf(node.getStart()));
    }
    for (ParserRuleContext child : node.getRuleContexts(ParserRuleContext.class)) {
      checkDepth(source, child, depth + 1);
    }
  }

  private static SourceException tooDeep(Place place) {
    return SourceException.expected(
        place, "at most " + MAX_DEPTH + " levels of operators and blocks", "more");
  }
}

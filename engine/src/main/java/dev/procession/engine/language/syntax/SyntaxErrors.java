package dev.procession.engine.language.syntax;

import com.google.common.collect.Lists;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.NoViableAltException;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.ATNConfig;
import org.antlr.v4.runtime.atn.Transition;
import org.antlr.v4.runtime.misc.IntervalSet;
import org.jspecify.annotations.Nullable;

/** Stops the parser at its first error, and says in users' words what could have come there. */
final class SyntaxErrors extends BaseErrorListener {
  private static final List<String> PUNCTUATION =
      List.of("')'", "']'", "'}'", "';'", "','", "':'", "'to'");

  private final Source source;

  SyntaxErrors(Source source) {
    this.source = source;
  }

  @Override
  public void syntaxError(
      Recognizer<?, ?> parser,
      Object symbol,
      int line,
      int column,
      String message,
      @Nullable RecognitionException cause) {
    Token found = (Token) symbol;
    IntervalSet wanted = new IntervalSet();
    if (cause instanceof NoViableAltException stuck && stuck.getDeadEndConfigs() != null) {
      for (ATNConfig config : stuck.getDeadEndConfigs()) {
        for (Transition transition : config.state.getTransitions()) {
          wanted.addAll(transition.label());
        }
      }
    }
    if (wanted.isNil()) {
      wanted = cause == null ? ((EplParser) parser).getExpectedTokens() : cause.getExpectedTokens();
    }
    throw SourceException.expected(source.placeOf(found), describe(wanted), describe(found));
  }

  private static String describe(IntervalSet wanted) {
    List<String> all = new ArrayList<>(Lists.transform(wanted.toList(), SyntaxErrors::nameOf));
    if (all.contains("'while'")) {
      return all.contains("'}'") ? "a statement or '}'" : "a statement";
    } else if (all.contains("'new'")) {
      return "an expression";
    } else if (all.contains("'wait'")) {
      return "an event expression";
    } else if (all.contains("'static'")) {
      return "a declaration" + (all.contains("'}'") ? " or '}'" : "");
    } else if (all.contains("'dictionary'")) {
      return "a type";
    } else if (all.contains("'xor'")) {
      all = new ArrayList<>(PUNCTUATION.stream().filter(all::contains).toList());
      all.add(0, "an operator");
    } else if (all.contains("a name")) {
      all.removeAll(List.of("'send'", "'case'", "'default'"));
    }
    List<String> choices = all.stream().distinct().toList();
    int last = choices.size() - 1;
    return last < 1
        ? String.join("", choices)
        : String.join(", ", choices.subList(0, last)) + " or " + choices.get(last);
  }

  private static String nameOf(int type) {
    return switch (type) {
      case Token.EOF -> "the end";
      case EplLexer.NAME -> "a name";
      case EplLexer.STRING -> "a string";
      case EplLexer.INTEGER, EplLexer.FLOAT, EplLexer.DECIMAL -> "a number";
      case EplParser.UNIT, EplParser.WORKING -> "a unit of time";
      default -> EplParser.VOCABULARY.getDisplayName(type);
    };
  }

  private static String describe(Token found) {
    return switch (found.getType()) {
      case Token.EOF -> "the end";
      case EplLexer.OPEN_STRING -> "a string that is not closed on its line";
      case EplLexer.OPEN_COMMENT -> "a comment that is never closed";
      case EplLexer.DOUBLE_EQUALS -> "'==' (equality is written '=')";
      default ->
          switch (found.getText()) {
            case "'", "“", "”" -> found.getText() + " (strings stand in straight double quotes)";
            case "&" -> "'&' (write 'and')";
            case "|" -> "'|' (write 'or')";
            default -> SourceException.quote(found.getText());
          };
    };
  }
}

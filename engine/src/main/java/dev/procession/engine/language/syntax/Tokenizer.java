package dev.procession.engine.language.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** Lexes a source, and decides for each word whether it is a keyword where it stands. */
final class Tokenizer {
  static final int MAX_CHARACTERS = 1 << 20;
  static final int MAX_BRACKETS = 64;

  private static final Set<String> GENERIC = Set.of("sequence", "dictionary", "optional");
  private static final Set<String> OPENING = Set.of("(", "[", "{");
  private static final Set<String> CLOSING = Set.of(")", "]", "}");

  private Tokenizer() {}

  /** Reads the tokens; a keyword of the language that is not {@code reserved} becomes a name. */
  static List<Token> of(Source source, Predicate<String> reserved) {
    if (source.text().length() > MAX_CHARACTERS) {
      throw SourceException.expected(
          source.start(), "at most " + MAX_CHARACTERS + " characters", source.text().length());
    }
    String text = source.text().replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
    EplLexer lexer = new EplLexer(CharStreams.fromString(text));
    List<Token> tokens = new ArrayList<>(lexer.getAllTokens());
    tokens.add(lexer.nextToken());
    int depth = 0;
    for (int i = 0; i < tokens.size() - 1; i++) {
      CommonToken token = (CommonToken) tokens.get(i);
      String word = token.getText();
      depth += OPENING.contains(word) ? 1 : CLOSING.contains(word) ? -1 : 0;
      if (depth > MAX_BRACKETS) {
        throw SourceException.expected(
            source.placeOf(token), "at most " + MAX_BRACKETS + " nested brackets", "more");
      }
      if (Character.isLetter(word.charAt(0))) {
        Token before = tokens.get(Math.max(0, i - 1));
        token.setType(typeOfWord(before, token, tokens.get(i + 1), reserved));
      }
      refuseUnsupported(source, tokens, i);
    }
    return tokens;
  }

  private static int typeOfWord(
      Token before, Token token, Token after, Predicate<String> reserved) {
    String word = token.getText();
    int previous = before.getType();
    boolean afterNumber = previous == EplLexer.INTEGER || previous == EplLexer.FLOAT;
    if (afterNumber && word.equals("working")) {
      return EplParser.WORKING;
    }
    if ((afterNumber || previous == EplParser.WORKING) && secondsIn(word) > 0) {
      return EplParser.UNIT;
    }
    boolean keyword =
        GENERIC.contains(word)
            ? after.getText().equals("<") && reserved.test(word)
            : reserved.test(word) && !after.getText().equals(".");
    boolean truth = word.equals("true") || word.equals("false");
    return (keyword || truth) && !before.getText().equals(".") ? token.getType() : EplLexer.NAME;
  }

  private static void refuseUnsupported(Source source, List<Token> tokens, int at) {
    Token token = tokens.get(at);
    Token next = tokens.get(at + 1);
    if (token.getText().equals("import") && next.getType() == EplLexer.STRING) {
      throw new SourceException(source.placeOf(token), "Importing plug-ins is not supported");
    }
    boolean query =
        token.getText().equals("from")
            && next.getType() == EplLexer.NAME
            && tokens.get(at + 2).getText().matches("in|:|as");
    if (query
        || (token.getText().equals("stream")
            && next.getText().equals("<")
            && isStreamType(tokens, at))) {
      throw new SourceException(source.placeOf(token), "Stream queries are not supported");
    }
  }

  /** Tells {@code stream<T>} from a comparison with a variable of that name. */
  private static boolean isStreamType(List<Token> tokens, int at) {
    int end = at + 2;
    while (tokens.get(end).getType() == EplLexer.NAME || tokens.get(end).getText().equals(".")) {
      end++;
    }
    return tokens.get(end).getText().equals(">");
  }

  /** The seconds in a unit such as {@code hours}, or 0 if the word is none. */
  static double secondsIn(String unit) {
    String singular = unit.endsWith("s") ? unit.substring(0, unit.length() - 1) : unit;
    return switch (unit.equals("ms") ? unit : singular) {
      case "millisecond", "msec", "ms" -> 0.001;
      case "second", "sec" -> 1;
      case "minute", "min" -> 60;
      case "hour" -> 3600;
      case "day" -> 86_400;
      case "week" -> 604_800;
      default -> 0;
    };
  }
}

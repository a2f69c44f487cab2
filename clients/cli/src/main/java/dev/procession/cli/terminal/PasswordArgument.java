package dev.procession.cli.terminal;

import java.util.Stack;
import picocli.CommandLine.IParameterConsumer;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;

/**
 * Reads a password. picocli would take one such as {@code -hello} for a flag, and quote it in an
 * error.
 */
public final class PasswordArgument implements IParameterConsumer {
  @Override
  public void consumeParameters(Stack<String> arguments, ArgSpec flag, CommandSpec command) {
    if (arguments.isEmpty()) {
      throw new ParameterException(command.commandLine(), "Expected a password after its flag.");
    }
    flag.setValue(arguments.pop());
  }
}

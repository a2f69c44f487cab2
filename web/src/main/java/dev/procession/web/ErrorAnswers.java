package dev.procession.web;

import dev.procession.ejb.analysis.fact.AnswerTooLargeException;
import dev.procession.ejb.log.DeletedProcessException;
import dev.procession.ejb.operations.repair.RefusedRepairException;
import dev.procession.ejb.store.InvalidCursorException;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.StaleChangeException;
import dev.procession.ejb.store.UnavailableException;
import dev.procession.ejb.store.UnconfirmedException;
import dev.procession.ejb.user.TooManyGuessesException;
import dev.procession.engine.bpmn.BpmnException;
import dev.procession.engine.chain.ChainException;
import dev.procession.engine.event.InvalidEventException;
import dev.procession.engine.field.Mismatch;
import dev.procession.engine.language.syntax.SourceException;
import dev.procession.engine.model.ModelException;
import dev.procession.web.http.Problem;
import dev.procession.web.http.Refusal;
import dev.procession.web.page.Html;
import dev.procession.web.page.SignInPage;
import dev.procession.web.signin.SignInRefusal;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.ws.rs.WebApplicationException;
import jakarta.ws.rs.core.Context;
import jakarta.ws.rs.core.HttpHeaders;
import jakarta.ws.rs.core.Response;
import jakarta.ws.rs.core.Response.ResponseBuilder;
import jakarta.ws.rs.core.Response.Status;
import jakarta.ws.rs.ext.ExceptionMapper;
import jakarta.ws.rs.ext.Provider;
import java.lang.System.Logger;
import java.lang.System.Logger.Level;

/** Answers every failure: with problem details in the API, and with a page elsewhere. */
@Provider
public class ErrorAnswers implements ExceptionMapper<Exception> {
  private static final Logger LOG = System.getLogger(ErrorAnswers.class.getName());
  private static final int RETRY_SECONDS = 5;

  @SuppressWarnings("NullAway.Init")
  @Context
  HttpServletRequest request;

  @Override
  public Response toResponse(Exception failure) {
    if (failure instanceof WebApplicationException routing
        && routing.getResponse().getStatus() < 400) {
      return routing.getResponse();
    }
    if (failure instanceof SignInRefusal refusal) {
      return SignInPage.answer(refusal);
    }
    Problem problem = describe(failure);
    ResponseBuilder answer =
        failure instanceof WebApplicationException routing
            ? Response.fromResponse(routing.getResponse())
            : Response.status(problem.status());
    if (problem.status() == Status.SERVICE_UNAVAILABLE.getStatusCode()) {
      answer.header(HttpHeaders.RETRY_AFTER, RETRY_SECONDS);
    }
    if (failure instanceof TooManyGuessesException guesses) {
      answer.header(HttpHeaders.RETRY_AFTER, guesses.seconds());
    }
    return request.getRequestURI().matches("/(api|health)(/.*)?")
        ? answer.type(Problem.MEDIA_TYPE).entity(problem).build()
        : answer.type(Html.MEDIA_TYPE).entity(new Html("error", problem)).build();
  }

  private Problem describe(Exception failure) {
    String message = String.valueOf(failure.getMessage());
    if (failure instanceof Refusal refusal) {
      return Problem.of(refusal.status(), message);
    }
    if (failure instanceof TooManyGuessesException) {
      return Problem.of(Status.TOO_MANY_REQUESTS, message);
    }
    if (failure instanceof InvalidEventException invalid) {
      return Problem.of(
          invalid.isTooLarge() ? Status.REQUEST_ENTITY_TOO_LARGE : Status.BAD_REQUEST, message);
    }
    if (failure instanceof RefusedRepairException refused) {
      return Problem.of(refused.isMissing() ? Status.NOT_FOUND : Status.CONFLICT, message);
    }
    if (failure instanceof StaleChangeException) {
      return Problem.of(Status.PRECONDITION_FAILED, message);
    }
    if (failure instanceof UnconfirmedException unconfirmed) {
      return Problem.of(Status.CONFLICT, message).confirmedBy(unconfirmed.confirmation());
    }
    if (failure instanceof DeletedProcessException) {
      return Problem.of(Status.NOT_FOUND, message);
    }
    if (failure instanceof InvalidCursorException
        || failure instanceof Mismatch
        || failure instanceof AnswerTooLargeException
        || failure instanceof SourceException
        || failure instanceof ModelException
        || failure instanceof BpmnException
        || failure instanceof ChainException
        || failure instanceof RefusedChangeException) {
      return Problem.of(Status.BAD_REQUEST, message);
    }
    if (failure instanceof WebApplicationException routing) {
      return Problem.of(routing.getResponse().getStatusInfo(), explain(routing));
    }
    if (failure instanceof UnavailableException) {
      return Problem.of(Status.SERVICE_UNAVAILABLE, message);
    }

    LOG.log(Level.ERROR, request.getMethod() + " " + request.getRequestURI() + " failed", failure);
    return Problem.of(
        Status.INTERNAL_SERVER_ERROR, "The request failed; the server's log says why");
  }

  private String explain(WebApplicationException routing) {
    Response answer = routing.getResponse();
    return switch (answer.getStatus()) {
      case 404 -> "There is nothing at " + request.getRequestURI();
      case 405 ->
          "Expected one of the methods %s, but found %s"
              .formatted(answer.getHeaderString(HttpHeaders.ALLOW), request.getMethod());
      case 406 -> "This address has no answer of the type " + request.getHeader(HttpHeaders.ACCEPT);
      default -> String.valueOf(routing.getMessage());
    };
  }
}

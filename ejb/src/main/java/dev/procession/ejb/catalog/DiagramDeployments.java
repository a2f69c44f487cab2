package dev.procession.ejb.catalog;

import static java.util.Objects.requireNonNull;

import dev.procession.ejb.log.DeletedProcessException;
import dev.procession.ejb.store.Database;
import dev.procession.ejb.store.Precondition;
import dev.procession.ejb.store.RefusedChangeException;
import dev.procession.ejb.store.Sql;
import dev.procession.engine.bpmn.BpmnException;
import dev.procession.engine.event.Limits;
import jakarta.enterprise.context.Dependent;
import jakarta.inject.Inject;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Changes the diagrams of a process. Each change of those in force is a new model version, since an
 * instance's state depends on them. Any thread may call it.
 */
@Dependent
public class DiagramDeployments {
  private final Database database;
  private final Catalog catalog;
  private final Deployments deployments;

  @Inject
  DiagramDeployments(Database database, Catalog catalog, Deployments deployments) {
    this.database = database;
    this.catalog = catalog;
    this.deployments = deployments;
  }

  /**
   * Puts a file in force beside the process's YAML, and returns the version that has it.
   *
   * @param choice the ID or name of one of the file's processes; null for the likeliest
   */
  public int upload(
      String process, String fileName, byte[] bytes, @Nullable String choice, ChangeRequest request)
      throws BpmnException {
    Limits.checkName("process", process);
    Limits.checkName("file", fileName);
    DiagramSource source = DiagramSource.upload(process, fileName, bytes, choice);
    return database.call(
        sql -> {
          ProcessState locked = catalog.lock(sql, catalog.create(sql, process).id());
          VersionFiles files = checked(sql, locked, request);
          int upload = new DiagramRows(sql, process).add(source);
          return deployments.add(sql, locked, files.withUpload(upload), request.user());
        });
  }

  /** Takes another of the uploaded file's processes. Gives nothing if there is no upload. */
  public Optional<Integer> choose(int processId, String choice, ChangeRequest request)
      throws BpmnException {
    ProcessState process = database.call(sql -> catalog.get(sql, processId));
    Generation newest = process.newest();
    Optional<StoredDiagram> upload =
        list(process.name(), newest.id()).stream().filter(StoredDiagram::isUpload).findFirst();
    request.precondition().check(newest.tag(), upload.isPresent(), thing(process));
    if (upload.isEmpty()) {
      return Optional.empty();
    }
    // The file is read outside the lock, so it must not take the place of a later upload.
    Precondition unchanged = new Precondition(Set.of(requireNonNull(newest.tag())), Set.of());
    return Optional.of(
        upload(
            process.name(),
            upload.get().title(),
            content(process.name(), upload.get()),
            choice,
            new ChangeRequest(request.user(), unchanged, request.agreedLoss())));
  }

  /** Returns the version without the uploaded diagram, or nothing if there is none. */
  public Optional<Integer> remove(int processId, ChangeRequest request) {
    return database.call(
        sql -> {
          ProcessState locked = catalog.lock(sql, processId);
          VersionFiles files = checked(sql, locked, request);
          return files.upload() == null
              ? Optional.empty()
              : Optional.of(deployments.add(sql, locked, files.withUpload(null), request.user()));
        });
  }

  /**
   * Stores an engine's definitions, with one new version if that changes those in force. They make
   * no process: where there is none yet, they wait for its first event.
   *
   * @param sender who the version is deployed by
   */
  public void define(Sql sql, String process, List<DiagramSource> definitions, String sender) {
    DiagramRows rows = new DiagramRows(sql, process);
    rows.lock();
    Optional<ProcessState> locked =
        catalog.find(sql, process).map(found -> catalog.lock(sql, found.id()));
    int[] before = rows.inForce(null);
    definitions.forEach(rows::add);
    // A model that does not compile gets them with its correction.
    if (locked.isPresent()
        && locked.get().newest().fault() == null
        && !Arrays.equals(before, rows.inForce(null))) {
      VersionFiles files = VersionFiles.newest(sql, locked.get());
      if (files.upload() == null) {
        deployments.add(sql, locked.get(), files, sender);
      }
    }
  }

  /** The diagrams of a generation: its upload, or else its definitions, oldest first. */
  public List<StoredDiagram> list(String process, int generation) {
    return database.call(sql -> new DiagramRows(sql, process).of(generation));
  }

  /** The file as it was deployed. */
  public byte[] content(String process, StoredDiagram diagram) {
    return database
        .call(sql -> new DiagramRows(sql, process).content(diagram.id()))
        .orElseThrow(DeletedProcessException::new);
  }

  /** The files of the newest version, if a request may change its diagram. */
  private static VersionFiles checked(Sql sql, ProcessState locked, ChangeRequest request) {
    VersionFiles files = VersionFiles.newest(sql, locked);
    request.precondition().check(locked.newest().tag(), files.upload() != null, thing(locked));
    Optional<String> fault = locked.newest().faultSentence();
    if (fault.isPresent()) {
      throw new RefusedChangeException(fault.get());
    }
    return files;
  }

  private static String thing(ProcessState process) {
    return "The diagram of '" + process.name() + "'";
  }
}

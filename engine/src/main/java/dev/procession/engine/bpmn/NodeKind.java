package dev.procession.engine.bpmn;

import com.google.common.base.Ascii;
import com.google.common.base.CaseFormat;
import com.google.common.base.Enums;
import org.jspecify.annotations.Nullable;

/** The kinds of flow node, named as their tags are. */
public enum NodeKind {
  TASK(Family.TASK),
  USER_TASK(Family.TASK),
  MANUAL_TASK(Family.TASK),
  SERVICE_TASK(Family.TASK),
  SCRIPT_TASK(Family.TASK),
  BUSINESS_RULE_TASK(Family.TASK),
  SEND_TASK(Family.TASK),
  RECEIVE_TASK(Family.TASK),
  CALL_ACTIVITY(Family.TASK),
  SUB_PROCESS(Family.SUB_PROCESS),
  AD_HOC_SUB_PROCESS(Family.SUB_PROCESS),
  TRANSACTION(Family.SUB_PROCESS),
  START_EVENT(Family.EVENT),
  INTERMEDIATE_CATCH_EVENT(Family.EVENT),
  INTERMEDIATE_THROW_EVENT(Family.EVENT),
  BOUNDARY_EVENT(Family.EVENT),
  END_EVENT(Family.EVENT),
  EXCLUSIVE_GATEWAY(Family.GATEWAY),
  PARALLEL_GATEWAY(Family.GATEWAY),
  INCLUSIVE_GATEWAY(Family.GATEWAY),
  EVENT_BASED_GATEWAY(Family.GATEWAY),
  COMPLEX_GATEWAY(Family.GATEWAY);

  /** Kinds that have one shape. */
  public enum Family {
    TASK,
    SUB_PROCESS,
    EVENT,
    GATEWAY
  }

  private final Family family;

  NodeKind(Family family) {
    this.family = family;
  }

  static @Nullable NodeKind ofTag(String tag) {
    return Enums.getIfPresent(
            NodeKind.class, CaseFormat.LOWER_CAMEL.to(CaseFormat.UPPER_UNDERSCORE, tag))
        .orNull();
  }

  public Family family() {
    return family;
  }

  /** Such as "user task". */
  public String words() {
    return Ascii.toLowerCase(name()).replace("sub_", "sub-").replace('_', ' ');
  }
}

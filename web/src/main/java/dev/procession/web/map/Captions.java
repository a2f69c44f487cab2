package dev.procession.web.map;

import dev.procession.engine.map.ProcessMap;

/** What a drawing says about each activity and path. */
interface Captions {
  /**
   * The words and the look of one of them.
   *
   * @param text what is written on the map
   * @param detail all its figures, a sentence a line
   * @param style its classes in the stylesheet
   */
  record Caption(String text, String detail, String style) {}

  Caption of(ProcessMap.Node node);

  Caption of(MapExcerpt.Path path);

  /** The room for the longest text that a path can have. It must not vary with the figures. */
  int labelWidth();
}

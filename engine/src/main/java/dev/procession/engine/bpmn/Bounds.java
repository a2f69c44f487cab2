package dev.procession.engine.bpmn;

/** A rectangle, by its top left corner. */
public record Bounds(double x, double y, double width, double height) {
  public static Bounds around(Point centre, double width, double height) {
    return new Bounds(centre.x() - width / 2, centre.y() - height / 2, width, height);
  }

  public static Bounds between(Point one, Point other) {
    return around(
        one.towards(other, 0.5), Math.abs(one.x() - other.x()), Math.abs(one.y() - other.y()));
  }

  public double right() {
    return x + width;
  }

  public double bottom() {
    return y + height;
  }

  public Point centre() {
    return at(0.5, 0.5);
  }

  /** The point at shares of its width and its height. */
  public Point at(double across, double down) {
    return new Point(x + width * across, y + height * down);
  }

  public Bounds moved(double right, double down) {
    return new Bounds(x + right, y + down, width, height);
  }

  public Bounds grown(double margin) {
    return around(centre(), width + 2 * margin, height + 2 * margin);
  }

  public Bounds union(Bounds other) {
    return between(
        new Point(Math.min(x, other.x), Math.min(y, other.y)),
        new Point(Math.max(right(), other.right()), Math.max(bottom(), other.bottom())));
  }

  public boolean contains(Point point) {
    return point.x() >= x && point.x() <= right() && point.y() >= y && point.y() <= bottom();
  }

  /** The area that both cover. */
  public double overlap(Bounds other) {
    double across = Math.min(right(), other.right()) - Math.max(x, other.x);
    double down = Math.min(bottom(), other.bottom()) - Math.max(y, other.y);
    return across > 0 && down > 0 ? across * down : 0;
  }
}

package dev.procession.engine.bpmn;

/** A place in a drawing. {@code y} grows downwards. */
public record Point(double x, double y) {
  public Point plus(double right, double down) {
    return new Point(x + right, y + down);
  }

  public double distance(Point other) {
    return Math.hypot(other.x - x, other.y - y);
  }

  /** The point at a share of the way to another. */
  public Point towards(Point other, double share) {
    return plus((other.x - x) * share, (other.y - y) * share);
  }
}

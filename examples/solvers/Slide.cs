// Moves on x and then on y, each time up to the first tile in the way.
// Build it: mcs -r:System.Runtime.Serialization Slide.cs      Use it: --solver "exec:mono Slide.exe"
using System;
using System.IO;
using System.Linq;
using System.Runtime.Serialization.Json;
using System.Text;

public class Level {
  public double[] tile, origin;
  public string outside;
  public string[] rows;

  public char At(int col, int row) {
    if (row >= 0 && row < rows.Length && col >= 0 && col < rows[0].Length) return rows[row][col];
    return outside == "solid" ? '#' : '.';
  }
}

public class Request {
  public Level map;
  public double[][] moves;
}

public static class Slide {
  const double Epsilon = 1e-7;  // Edges closer than this, in tiles, are touching.

  static int First(Level map, int axis, double at) => (int)Math.Floor((at - map.origin[axis]) / map.tile[axis] + Epsilon);
  static int Last(Level map, int axis, double end) => (int)Math.Ceiling((end - map.origin[axis]) / map.tile[axis] - Epsilon) - 1;

  // box is x, y, w, h, dx, dy.
  static void Move(Level map, double[] box, int axis) {
    double size = box[2 + axis], move = box[4 + axis];
    int side = 1 - axis, step = move > 0 ? 1 : -1;
    Func<double, int> lead = at => move > 0 ? Last(map, axis, at + size) : First(map, axis, at);
    string blockers = axis == 1 && move > 0 ? "#?-" : "#?";
    for (int line = lead(box[axis]) + step; line * step <= lead(box[axis] + move) * step; line += step) {
      for (int other = First(map, side, box[side]); other <= Last(map, side, box[side] + box[2 + side]); other++) {
        if (!blockers.Contains(axis == 0 ? map.At(line, other) : map.At(other, line))) continue;
        box[axis] = map.origin[axis] + line * map.tile[axis] + (move > 0 ? -size : map.tile[axis]);
        return;
      }
    }
    box[axis] += move;
  }

  public static void Main() {
    var reader = new DataContractJsonSerializer(typeof(Request));
    Level map = null;
    for (string line; (line = Console.ReadLine()) != null;) {
      var request = (Request)reader.ReadObject(new MemoryStream(Encoding.UTF8.GetBytes(line)));
      map = request.map ?? map;
      if (request.moves == null) continue;
      var results = request.moves.Select(box => {
        Move(map, box, 0);
        Move(map, box, 1);
        return FormattableString.Invariant($"[{box[0]:G17}, {box[1]:G17}]");
      });
      Console.WriteLine("{\"results\": [" + string.Join(", ", results) + "]}");
    }
  }
}

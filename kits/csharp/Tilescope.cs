// Tilescope's kit for C#: MonoGame, FNA, Unity. It logs the map and each move to tilescope.jsonl.
// Add this file to the project, and two lines:
//
//   Tilescope.Map(cols, rows, 16, 16, (col, row) => level[row, col] != 0);
//   Tilescope.Move(x, y, w, h, dx, dy, newX, newY);  // after your collision code
//
// The function says what a cell is: true or '#' for a wall, '-' for one-way, false or '.' for air.
// In Unity, give Map `yUp: true` and an origin. Play, and run:
//
//   tilescope judge tilescope.jsonl

using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;
using Fields = System.Collections.Generic.Dictionary<string, object>;

/// <summary>Logs a game's collisions. Call it from one thread.</summary>
public static class Tilescope {
  /// <summary>A rectangle off the grid, where it is as the step begins, and its move in that step.</summary>
  public struct Solid {
    public double X, Y, W, H, Dx, Dy;
    public bool OneWay;
  }

  /// <summary>A map that Tilescope asks about. Its top-left corner is at (0, 0), and y grows downward.</summary>
  public sealed class Level {
    internal string[] Lines;
    internal char Outside;
    public double TileW { get; internal set; }
    public double TileH { get; internal set; }
    public int Cols => Lines[0].Length;
    public int Rows => Lines.Length;

    /// <summary>One of # - . ? for any cell, also outside the map.</summary>
    public char Cell(int col, int row) => col >= 0 && col < Cols && row >= 0 && row < Rows ? Lines[row][col] : Outside;
  }

  /// <summary>Moves (x, y) to where the box ends.</summary>
  public delegate void Step(Level level, ref double x, ref double y, double w, double h, double dx, double dy);

  static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;
  static readonly HashSet<string> warned = new HashSet<string>();
  static StreamWriter file;
  static bool off;
  static Fields givenHabits = new Fields();
  static string numbers = "double";  // As last declared.

  /// <summary>Logs the map. Call it again for each level. Cells count from 0, and row 0 is the top one.
  /// A cell may also be the name of a shape, such as "up45". `habits` is like new { skin = 0.1 }.</summary>
  public static void Map(int cols, int rows, double tileW, double tileH, Func<int, int, object> cell,
                         string level = null, double originX = 0, double originY = 0, string outside = null,
                         string anchor = null, bool yUp = false, object habits = null, double? tolerance = null) {
    Guard("Map failed", () => {
      var lines = new string[rows];
      var placed = new List<object>();
      for (int row = 0; row < rows; row++) {
        var symbols = new char[cols];
        for (int col = 0; col < cols; col++) {
          object answer = '?';
          Guard("a cell is unknown", () => answer = cell(col, row));
          symbols[col] = Symbol(answer);
          if (IsShape(answer)) placed.Add(new[] { col, row, answer });
        }
        lines[row] = new string(symbols);
      }
      givenHabits = FieldsOf(habits);
      var map = new { tile = new[] { tileW, tileH }, origin = new[] { originX, originY }, outside, rows = lines, placed };
      Write(new { tilescope = 1, level, anchor, y_up = yUp, habits = Habits(), tolerance, map });
    });
  }

  /// <summary>Logs that a box at (x, y) was to move by (dx, dy), and ended at (toX, toY). The positions' type,
  /// int, float or double, gives the habit `numbers`. `values` is like new { vy, state }, or a dictionary.</summary>
  public static void Move<T>(T x, T y, double w, double h, double dx, double dy, T toX, T toY, string box = null,
                             object values = null, IEnumerable<Solid> solids = null, string skip = null,
                             bool? grounded = null, bool? ignoreOneWay = null, bool? crushed = null, long? frame = null)
      where T : struct, IConvertible {
    Guard("Move failed", () => {
      string kind = x is float ? "float32" : x is int || x is long || x is short ? "whole" : "double";
      if (kind != numbers) {
        numbers = kind;
        Write(new { habits = Habits() });
      }
      Write(new {
        frame, box, @from = new[] { x, y }, size = new[] { w, h }, move = new[] { dx, dy }, to = new[] { toX, toY },
        skip, grounded, ignore_one_way = ignoreOneWay, crushed,
        values = values == null ? null : FieldsOf(values).ToDictionary(v => v.Key, v => Plain(v.Value)),
        solids = solids?.Select(s => new {
          at = new[] { s.X, s.Y }, size = new[] { s.W, s.H }, move = new[] { s.Dx, s.Dy }, one_way = s.OneWay
        })
      });
    });
  }

  /// <summary>Logs that one cell has changed.</summary>
  public static void Set(int col, int row, object cell) {
    var change = IsShape(cell) ? new[] { col, row, '?', cell } : new object[] { col, row, Symbol(cell) };
    Write(new { set = new[] { change } });
  }

  /// <summary>Logs a bookmark.</summary>
  public static void Mark(string text = null) => Write(new { mark = text ?? "mark" });

  /// <summary>Answers Tilescope as an `exec:` solver until the input ends, and logs nothing.</summary>
  public static void Serve(Step step, object habits = null) {
    off = true;
    Level level = null;
    double[] origin = null;
    for (string request; (request = Console.ReadLine()) != null;) {
      // No JSON reader is common to all these engines. The requests are regular enough to do without.
      Func<string, string> list = key => Regex.Match(request, "\"" + key + @""":\s*\[((\[[^\]]*\]|[^\]])*)\]").Groups[1].Value;
      if (Regex.IsMatch(request, @"""map"":")) {
        double[] tile = Numbers(list("tile"));
        origin = Numbers(list("origin"));
        char outside = Regex.IsMatch(request, @"""outside"":\s*""solid""") ? '#' : '.';
        level = new Level { Lines = Matches(list("rows"), "[-.#?]+"), Outside = outside, TileW = tile[0], TileH = tile[1] };
      } else if (request.Contains("\"moves\"")) {
        var results = Matches(list("moves"), @"(?<=\[)[^\]]*").Select(move => Answer(step, level, origin, Numbers(move)));
        Console.WriteLine(Json(new { results, habits }));
      }
    }
  }

  static object[] Answer(Step step, Level level, double[] origin, double[] move) {
    double x = move[0] - origin[0], y = move[1] - origin[1];
    try {
      step(level, ref x, ref y, move[2], move[3], move[4], move[5]);
      return new object[] { x + origin[0], y + origin[1] };
    } catch (Exception problem) {
      return new object[] { 0, 0, new { error = problem.Message } };
    }
  }

  static string[] Matches(string text, string pattern) =>
      Regex.Matches(text, pattern).Cast<Match>().Select(match => match.Value).ToArray();

  static double[] Numbers(string list) => list.Split(',').Take(6).Select(n => double.Parse(n, Invariant)).ToArray();

  static bool IsShape(object cell) => (cell as string)?.Length > 1;

  static char Symbol(object cell) {
    if (cell == null || cell is bool || cell is int) return Convert.ToBoolean(cell, Invariant) ? '#' : '.';
    string text = cell is char || cell is string ? cell.ToString() : "?";
    return text == "#" || text == "." || text == "-" ? text[0] : '?';
  }

  static Fields Habits() => givenHabits.ContainsKey("numbers") ? givenHabits : new Fields(givenHabits) { ["numbers"] = numbers };

  static object Plain(object value) => value == null || value is IConvertible ? value : value.ToString();

  static Fields FieldsOf(object value) {
    if (value == null) return new Fields();
    var entries = value as IDictionary;
    if (entries != null) return entries.Keys.Cast<object>().ToDictionary(key => key.ToString(), key => entries[key]);
    return value.GetType().GetProperties().ToDictionary(field => field.Name, field => field.GetValue(value, null));
  }

  // Fields that are null are left out.
  static string Json(object value) {
    if (value == null) return "null";
    if (value is bool) return (bool)value ? "true" : "false";
    if (value is string || value is char || value is Enum || value is DateTime) {
      return "\"" + Regex.Replace(value.ToString(), @"[^ !#-\[\]-~]", c => "\\u" + ((int)c.Value[0]).ToString("x4")) + "\"";
    }
    if (value is IConvertible) {
      double number = Convert.ToDouble(value, Invariant);
      return double.IsNaN(number) || double.IsInfinity(number) ? "null" : number.ToString("G17", Invariant);
    }
    if (value is IEnumerable && !(value is IDictionary)) {
      return "[" + string.Join(",", ((IEnumerable)value).Cast<object>().Select(Json)) + "]";
    }
    var fields = FieldsOf(value).Where(field => field.Value != null);
    return "{" + string.Join(",", fields.Select(field => Json(field.Key) + ":" + Json(field.Value))) + "}";
  }

  static void Write(object line) {
    if (off) return;
    string text = Json(line);
    off = !Guard("cannot write the log", () => {
      if (file == null) {
        string path = Environment.GetEnvironmentVariable("TILESCOPE_LOG");
        if (string.IsNullOrEmpty(path)) path = "tilescope.jsonl";
        file = new StreamWriter(new FileStream(path, FileMode.Create, FileAccess.Write, FileShare.ReadWrite, 1));
      }
      file.Write(text + "\n");
      file.Flush();
    });
  }

  // Keeps a failure from reaching the game, and reports the first of each topic.
  static bool Guard(string topic, Action action) {
    try {
      action();
      return true;
    } catch (Exception problem) {
      if (warned.Add(topic)) Console.Error.WriteLine("tilescope: " + topic + ": " + problem.Message);
      return false;
    }
  }
}

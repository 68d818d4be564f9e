# Collision checks for a game, with Tilescope as a git submodule. Copy this to .github/workflows, and set `env`.
name: Collision
on: [push, pull_request]
permissions:
  contents: read

env:
  TILESCOPE_SOURCE: third_party/tilescope  # The submodule.
  CASES: tests/collision
  SOLVER: lua:src/collision.lua
  REPLAYS: tests/replays
  EXPLORE: .  # A Godot or LÖVE game's folder, or for pygame: -- python3 game.py
  GAME: ./play-headless.sh  # Plays the game without a window, and leaves tilescope.jsonl here.

jobs:
  collision:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 30
    steps:
      # Add what your game needs. This comes first, since checking out a submodule takes git.
      - name: Install packages
        run: |
          apt-get update
          apt-get install -y --no-install-recommends ca-certificates git g++ cmake ninja-build pkg-config \
            libcli11-dev libfmt-dev libluajit-5.1-dev libpng-dev libpugixml-dev \
            libutfcpp-dev libwebp-dev libzstd-dev nlohmann-json3-dev rapidjson-dev zlib1g-dev

      - uses: actions/checkout@v7
        with:
          submodules: true

      - name: Find Tilescope's commit
        id: source
        run: |
          commit=$(git -c safe.directory='*' rev-parse "HEAD:$TILESCOPE_SOURCE")
          echo "commit=$commit" >> "$GITHUB_OUTPUT"

      - uses: actions/cache/restore@v5
        id: cache
        with:
          path: /opt/tilescope
          key: tilescope-debian-12-${{ runner.arch }}-${{ steps.source.outputs.commit }}

      - name: Build Tilescope
        if: steps.cache.outputs.cache-hit != 'true'
        run: |
          cmake -S "$TILESCOPE_SOURCE" -B /tmp/tilescope -G Ninja -DTILESCOPE_EDITOR=OFF
          cmake --build /tmp/tilescope
          cmake --install /tmp/tilescope --prefix /opt/tilescope

      # Saved at once, so that a run whose checks fail keeps the build too.
      - uses: actions/cache/save@v5
        if: steps.cache.outputs.cache-hit != 'true'
        with:
          path: /opt/tilescope
          key: ${{ steps.cache.outputs.cache-primary-key }}

      - name: Put Tilescope on the PATH
        id: ready
        run: echo /opt/tilescope/bin >> "$GITHUB_PATH"

      - name: Check the cases
        if: env.CASES != ''
        run: tilescope check "$CASES" --solver "$SOLVER" --junit collision.xml

      - name: Check the replays
        if: ${{ !cancelled() && steps.ready.outcome == 'success' && env.REPLAYS != '' }}
        run: tilescope check "$REPLAYS" --trust --junit replays.xml

      - name: Explore the game
        if: ${{ !cancelled() && steps.ready.outcome == 'success' && env.EXPLORE != '' }}
        run: sh -c "tilescope explore --baseline tilescope-baseline.jsonl --junit explore.xml -o findings $EXPLORE"

      - name: Play the game, and judge its log
        if: ${{ !cancelled() && steps.ready.outcome == 'success' && env.GAME != '' }}
        run: |
          sh -c "$GAME"
          tilescope judge tilescope.jsonl --baseline tilescope-baseline.jsonl -o findings

      - uses: actions/upload-artifact@v7
        if: ${{ !cancelled() }}
        with:
          name: collision-findings
          path: |
            collision.xml
            replays.xml
            explore.xml
            findings
            tilescope.jsonl
          if-no-files-found: ignore

package recipes_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"runner/internal/app"
	"runner/internal/app/sections"
	"runner/internal/config/diag"
	"runner/internal/testkit"
	"runner/runner"
)

const heir = "version: 1\nname: heir\n"

// family writes files into one folder, and returns the path of heir.yaml.
func family(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		testkit.WriteScript(t, path, content)
	}
	return filepath.Join(folder, "heir.yaml")
}

func loadHeir(t *testing.T, keys string) *runner.Recipe {
	t.Helper()
	recipe, err := newPlayer().Load(write(t, "heir.yaml", heir+keys), nil)
	if err != nil {
		t.Fatal(err)
	}
	return recipe
}

func TestARecipeThatOnlyExtendsPlaysAsItsBase(t *testing.T) {
	t.Parallel()
	base := mustSolve(t, app.Request{Recipe: "unruly", DryRun: true})
	got := mustSolve(t, app.Request{Recipe: write(t, "heir.yaml", heir+"extends: Unruly"), DryRun: true})
	if got.Recipe.Name != "heir" || !got.Touched() || !slices.Equal(got.Done, base.Done) {
		t.Errorf("%s made %v, and its base %v", got.Recipe.Name, got.Done, base.Done)
	}
}

func TestOwnKeysWin(t *testing.T) {
	t.Parallel()
	recipe := loadHeir(t, `extends: unruly
constants: { GREY: 5 }
params: { games: { default: 3 } }
screens:
capture: { region: { y: [0.1, 0.5] } }
loop: { until: steps.check.ran }
steps:
  screen.reach:
  capture.picture: { retry: 1 }
  solve.rules: { uses: solve.fifteen }
  check: { with: { mend: false } }
`)
	var names []string
	for _, spec := range recipe.Specs() {
		names = append(names, spec.Name)
	}
	game := sections.GameOf(recipe)
	got := fmt.Sprintf("%v %v %v %d %.2f", names, recipe.Constants, recipe.Params(), len(game.Screens), game.Region.TopLeft)
	const want = "[capture.picture capture.grid solve.fifteen plan.taps execute.touch verify.board] map[BLACK:0 EMPTY:-1 GREY:5 WHITE:1] map[games:3] 0 {0.05 0.10}"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestWhatARigWasTaughtServesOnlyTheSameGame(t *testing.T) {
	t.Parallel()
	for keys, want := range map[string][]string{"params: { games: 2 }": {"heir", "solo"}, "capture: { size: 9 }": {"heir"}} {
		if got := sections.GameOf(loadHeir(t, "extends: solo\n"+keys)).TaughtAs; !slices.Equal(got, want) {
			t.Errorf("with %s it is taught as %v", keys, got)
		}
	}
}

func TestABaseBringsWhatLiesBesideIt(t *testing.T) {
	t.Parallel()
	report := apply(t, app.Request{Recipe: family(t, map[string]string{
		"heir.yaml":       heir + "extends: lib/middle.yaml",
		"lib/middle.yaml": "version: 1\nname: middle\nextends: ./pad.yml",
		"lib/pad.yml": "version: 1\nname: pad\nexample: x\ncalibration: { rig: bench.yaml }\n" +
			"steps: [{uses: capture.text}, {uses: solve.exec}, {uses: execute.touch, with: {size: 2x2}}]",
		"lib/bench.yaml":      "device: { type: virtual }",
		"lib/games/pad/solve": "#!/bin/sh\necho click 2 1\n",
	})})
	if report.Err != nil || report.Rig != "bench" || !slices.Equal(report.Done, []string{"click 2 1"}) {
		t.Errorf("%v on %q after %v", report.Err, report.Rig, report.Done)
	}
}

func TestMistakesInExtendingNameTheirFile(t *testing.T) {
	t.Parallel()
	deep := map[string]string{"heir.yaml": heir + "extends: 0.yaml"}
	for i := range 20 {
		deep[fmt.Sprint(i, ".yaml")] = heir + fmt.Sprintf("extends: %d.yaml", i+1)
	}
	for want, files := range map[string]map[string]string{
		`heir.yaml:3:10: cannot extend "sollo": there is no built-in recipe of that name; did you mean "solo"?`: {"heir.yaml": heir + "extends: sollo"},
		`heir.yaml:3:10: cannot extend "gone.yaml"`:                                                             {"heir.yaml": heir + "extends: gone.yaml"},
		`heir.yaml:3:10: cannot extend ""`:                                                                      {"heir.yaml": heir + "extends: [solo, unruly]"},
		"heir.yaml extends itself in the end":                                                                   {"heir.yaml": heir + "extends: sub/b.yaml", "sub/b.yaml": heir + "extends: ../heir.yaml"},
		"7.yaml:3:10: at most 8":                                                                                deep,
		`b.yaml:3:16: unknown step "nothing"`:                                                                   {"heir.yaml": heir + "extends: b.yaml", "b.yaml": heir + "steps: [{uses: nothing}]"},
		"b.yaml:1:10:":                                                                                          {"heir.yaml": heir + "extends: b.yaml", "b.yaml": "version: 2"},
		`heir.yaml:4:9: no inherited step has the id or the name "solve.rule"; did you mean "solve.rules"?`: {"heir.yaml": heir + "extends: solo\nsteps: {solve.rule: {retry: 1}}"},
		`heir.yaml:4:30: unknown key "fil"`: {"heir.yaml": heir + "extends: solo\nsteps: {solve.rules: {with: {fil: 1}}}"},
		`"name" is missing`:                 {"heir.yaml": "version: 1\nextends: solo"},
	} {
		if _, err := newPlayer().Load(family(t, files), nil); !diag.Is(err) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v\nwant %s", err, want)
		}
	}
}

func TestABaseIsNotPlayed(t *testing.T) {
	if report := apply(t, app.Request{Recipe: "base/tatham.yaml"}); !strings.Contains(fmt.Sprint(report.Err), "base/tatham.yaml:5:1: this is only a base") {
		t.Errorf("got %v", report.Err)
	}
}

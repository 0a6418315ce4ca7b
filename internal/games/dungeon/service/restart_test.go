package service

import (
	"context"
	"database/sql"
	"encoding/json"
	"io"
	"net/url"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"runner/internal/games/dungeon"
	"runner/internal/games/dungeon/arena"
	"runner/internal/games/dungeon/atlas"
	"runner/internal/games/dungeon/local"
	"runner/internal/testkit"
	"runner/internal/testkit/dungeona"
)

// settingsVariable makes the test program a player, which a test can kill.
const settingsVariable = "DUNGEON_TEST_SETTINGS"

func TestMain(m *testing.M) {
	var settings Settings
	if json.Unmarshal([]byte(os.Getenv(settingsVariable)), &settings) != nil {
		testkit.RunApart(m)
		return
	}
	log := zerolog.New(os.Stderr)
	_, err := Run(context.Background(), settings, io.Discard, log)
	log.Fatal().Err(err).Msg("the player stopped")
}

// playThroughRestart plays a game from joining to its end. The broker is restarted early on, and the game service later.
func playThroughRestart(t *testing.T, settings Settings, game *gameService, restartBroker func(whileAway func())) {
	settings.Server.URL = game.url()
	game.slow.Store(true)
	world, player := game.world(), start(t, settings)
	round := func() (number int) {
		game.Look(func(g *arena.Game) { number = g.Round })
		return number
	}
	player.signIn()
	player.awaitExplored(15)
	before := player.game()
	restartBroker(func() {
		missed := round() + 2
		testkit.Await(t, "rounds to pass", func() bool { return round() >= missed })
	})
	game.slow.Store(false)
	if now := player.game().PlanetsExplored; now >= len(world.Planets) {
		t.Fatalf("the restart came too late, with %d planets explored", now)
	}
	player.awaitExplored(len(world.Planets) * 2 / 3)
	game.stop()
	time.Sleep(pollAndMore)
	game.listen()
	player.awaitExplored(len(world.Planets))
	checkWholeMap(t, get[atlas.Layers](player.visitor, "/map"), world)
	t.Logf("the broker was restarted with %d planets explored; all %d were by round %d", before.PlanetsExplored, len(world.Planets), round())

	game.endSoon()
	testkit.Await(t, "the next game", func() bool { next := player.game(); return next.ID != before.ID && next.PlanetsExplored > 0 })
	player.stop()
	if result, _ := player.wait(); result != (Result{Games: 1, Explored: len(world.Planets)}) || !strings.Contains(player.out.String(), before.ID) {
		t.Errorf("the result is %+v, and the player printed %q", result, &player.out)
	}
}

const pollAndMore = 1200 * time.Millisecond

// leftovers returns what an earlier game left in the player's queue, with some rubbish.
func leftovers(t *testing.T) []dungeon.Message {
	dialect, old := local.B("runner"), arena.New(dungeon.Game{ID: arena.NewID(99), Status: dungeon.Started}, 1, 0)
	messages := dialect.Admit(old, "")
	old.BeginRound()
	messages = append(messages, dialect.RoundChanged(old, dungeon.RoundStarted)...)
	_, err := old.Submit(dungeon.Command{Action: dungeon.Buy, Quantity: 5})
	must(t, err)
	return append(slices.Concat(messages, dialect.Executed(old, old.Execute()[0])),
		dungeon.Message{Body: []byte("\xff{")},
		dungeon.Message{Headers: map[string]string{"type": "RobotMoved"}, Body: []byte(`{"robotId":7}`)},
		dungeon.Message{Headers: map[string]string{"type": "SomethingNew"}, Body: []byte(`{}`)},
	)
}

func startProcess(t *testing.T, settings Settings) (kill func()) {
	encoded, _ := json.Marshal(settings)
	process := exec.CommandContext(t.Context(), os.Args[0])
	process.Env, process.Stderr = append(os.Environ(), settingsVariable+"="+string(encoded)), t.Output()
	must(t, process.Start())
	kill = func() { _, _ = process.Process.Kill(), process.Wait() }
	t.Cleanup(kill)
	return kill
}

// storedPlanets reads the file as another program would.
func storedPlanets(t *testing.T, path string) (ids []string) {
	db, err := sql.Open("sqlite", (&url.URL{Scheme: "file", Path: path, RawQuery: "mode=ro&_pragma=busy_timeout(60000)"}).String())
	must(t, err)
	defer db.Close()
	var list []byte
	must(t, db.QueryRow(`SELECT json_group_array(id) FROM planets`).Scan(&list))
	must(t, json.Unmarshal(list, &ids))
	return ids
}

func TestFigureResumingAfterKill(t *testing.T) {
	t.Parallel()
	t.Run("the local game", func(t *testing.T) {
		t.Parallel()
		settings := testSettings(t)
		settings.Local.Rounds, settings.Local.RoundMillis = 100000, 30
		killAndResume(t, settings, arena.NewWorld(wholeSeed, 4))
	})
	t.Run("a game that goes on meanwhile", func(t *testing.T) {
		t.Parallel()
		broker, settings := startKafka(t, false), testSettings(t)
		game := startGameService(t, dungeona.Dialect{}, broker.Publish)
		settings.Server = Server{URL: game.url(), Kafka: loopback(broker.port)}
		killAndResume(t, settings, game.world())
	})
}

func killAndResume(t *testing.T, settings Settings, world *arena.World) {
	page, kill := visit(t, settings), startProcess(t, settings)
	page.signIn()
	for _, explored := range []int{10, 45, 80} {
		page.awaitExplored(explored)
		shown, whileRunning := page.game(), storedPlanets(t, settings.Database)
		kill()
		stored := storedPlanets(t, settings.Database)
		kill = startProcess(t, settings)
		page.signIn()
		resumed := page.game()
		t.Logf("killed in round %d with %d planets shown and %d stored; resumed with %d", shown.CurrentRound.RoundNumber, shown.PlanetsKnown, len(stored), resumed.PlanetsKnown)
		if resumed.ID != shown.ID || len(whileRunning) < shown.PlanetsKnown || resumed.PlanetsKnown < len(stored) || resumed.PlanetsExplored < shown.PlanetsExplored {
			t.Fatalf("before the kill %+v, with %d planets in the file; after it %+v", shown, len(whileRunning), resumed)
		}
	}
	page.awaitExplored(len(world.Planets))
	checkWholeMap(t, get[atlas.Layers](page, "/map"), world)
}

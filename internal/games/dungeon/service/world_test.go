package service

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/cookiejar"
	"path/filepath"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rs/zerolog"

	"runner/internal/games/dungeon"
	"runner/internal/games/dungeon/arena"
	"runner/internal/games/dungeon/atlas"
	"runner/internal/games/dungeon/local"
	"runner/internal/testkit"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func loopback(port int) string { return "127.0.0.1:" + strconv.Itoa(port) }

func testSettings(t *testing.T) Settings {
	settings := Defaults()
	settings.Database, settings.Page.Port = filepath.Join(t.TempDir(), "mes données", "a?b#c.db"), testkit.FreePort(t)
	settings.Local.RoundMillis, settings.Local.Seed = 10, wholeSeed
	return settings
}

// background runs work until the returned function is called, or the test ends.
func background(t *testing.T, work func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { work(ctx) })
	stop = func() { cancel(); running.Wait() }
	t.Cleanup(stop)
	return stop
}

// running is a player under test.
type running struct {
	visitor
	stop   func()
	done   chan struct{}
	out    bytes.Buffer
	result Result
	err    error
}

func start(t *testing.T, settings Settings) *running {
	r := &running{visitor: visit(t, settings), done: make(chan struct{})}
	log := zerolog.New(zerolog.NewTestWriter(t)).Level(zerolog.InfoLevel)
	r.stop = background(t, func(ctx context.Context) {
		defer close(r.done)
		r.result, r.err = Run(ctx, settings, &r.out, log)
	})
	return r
}

func (r *running) wait() (Result, error) {
	r.t.Helper()
	select {
	case <-r.done:
	case <-time.After(testkit.Patience):
		r.t.Fatal("the player did not finish")
	}
	return r.result, r.err
}

// visitor calls a player's page as curl with a cookie jar would.
type visitor struct {
	t       *testing.T
	address string
	client  *http.Client
}

func visit(t *testing.T, settings Settings) visitor {
	jar, _ := cookiejar.New(nil)
	return visitor{t, "http://" + loopback(settings.Page.Port), &http.Client{Jar: jar}}
}

// call returns the status 0 if nobody answers.
func (v visitor) call(method, path, body string) (status int, answer []byte) {
	request, _ := http.NewRequest(method, v.address+path, bytes.NewBufferString(body))
	response, err := v.client.Do(request)
	if err != nil {
		return 0, nil
	}
	defer response.Body.Close()
	answer, _ = io.ReadAll(response.Body)
	return response.StatusCode, answer
}

func (v visitor) signIn() {
	testkit.Await(v.t, "the page", func() bool {
		status, _ := v.call(http.MethodPost, "/authentication?password="+publicPassword, "")
		return status == http.StatusOK
	})
}

func get[T any](v visitor, path string) (value T) {
	_, answer := v.call(http.MethodGet, path, "")
	_ = json.Unmarshal(answer, &value) // It stays zero while there is nothing to show.
	return value
}

type gameView struct {
	ID, Status                    string
	PlanetsKnown, PlanetsExplored int
	CurrentRound                  struct{ RoundNumber int }
}

func (v visitor) game() gameView { return get[struct{ Game gameView }](v, "/game").Game }

func (v visitor) awaitExplored(planets int) {
	v.t.Helper()
	testkit.Await(v.t, strconv.Itoa(planets)+" explored planets", func() bool { return v.game().PlanetsExplored >= planets })
}

// checkWholeMap compares the gravity layer, cell by cell, with the world.
func checkWholeMap(t *testing.T, layers atlas.Layers, world *arena.World) {
	t.Helper()
	side := 2 * layers.MapSize
	first := slices.IndexFunc(layers.Gravity, func(tile int) bool { return tile != -1 })
	want := slices.Repeat([]int{-1}, side*side)
	for _, planet := range world.Planets {
		corner := world.Planets[0].At
		want[first+(planet.At.Y-corner.Y)*side+planet.At.X-corner.X] = planet.Gravity
	}
	if !slices.Equal(layers.Gravity, want) || len(layers.Adrift) > 0 {
		t.Errorf("the map is\n%v\nwant\n%v", layers.Gravity, want)
	}
}

// gameService is a game that is played over real HTTP.
type gameService struct {
	*local.Host
	t    *testing.T
	port int
	stop func()
	// slow makes each round last long enough for a test to step in.
	slow atomic.Bool
}

// wholeSeed gives a map on which every planet can be reached from every station.
const wholeSeed = 7

func startGameService(t *testing.T, dialect local.Dialect, publish func([]dungeon.Message)) *gameService {
	g := &gameService{t: t, port: testkit.FreePort(t)}
	g.Host = local.New(local.Options{
		Players: 4, Rounds: 100000, Seed: wholeSeed, Round: 10 * time.Millisecond, Patience: time.Second,
		Intermission: 10 * time.Millisecond, Dialect: dialect,
		Publish: func(messages []dungeon.Message) {
			if publish(messages); g.slow.Load() {
				time.Sleep(100 * time.Millisecond)
			}
		},
	})
	background(t, g.Run)
	g.listen()
	return g
}

func (g *gameService) listen() {
	listener, err := testkit.Listen("tcp", loopback(g.port))
	must(g.t, err)
	server := &http.Server{Handler: g.Routes()}
	g.stop = background(g.t, func(ctx context.Context) {
		context.AfterFunc(ctx, func() { server.Close() })
		_ = server.Serve(listener)
	})
}

func (g *gameService) url() string { return "http://" + loopback(g.port) }

func (g *gameService) world() (world *arena.World) {
	g.Look(func(game *arena.Game) { world = game.World })
	return world
}

// endSoon lowers the round limit, as a game's admin can.
func (g *gameService) endSoon() {
	g.Look(func(game *arena.Game) { game.MaxRounds = game.Round + 3 })
}

// outbox holds events while the broker is away, as the game's services do.
type outbox struct{ local.Queue }

// forward sends the events on. A batch that fails is sent again whole, so the player also gets duplicates.
func (o *outbox) forward(t *testing.T, send func(context.Context, []dungeon.Message) error) {
	background(t, func(ctx context.Context) {
		for ctx.Err() == nil {
			_ = o.Listen(ctx, dungeon.Subscription{}, func(batch []dungeon.Message) error { return send(ctx, batch) })
			time.Sleep(100 * time.Millisecond)
		}
	})
}

package service

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"

	"runner/internal/games/dungeon"
	"runner/internal/games/dungeon/protocol"
	"runner/internal/testkit"
	"runner/internal/testkit/dungeona"
)

func TestPlayerWaitsForItsServersAndForAGameServiceThatForgot(t *testing.T) {
	t.Parallel()
	broker, settings := startKafka(t, false), testSettings(t)
	first := startGameService(t, dungeona.Dialect{}, broker.Publish)
	first.stop()
	settings.Server = Server{URL: first.url(), Kafka: loopback(broker.port)}
	player := start(t, settings)
	player.signIn()
	for _, path := range []string{"/game", "/map", "/robots"} {
		if status, _ := player.call(http.MethodGet, path, ""); status != http.StatusNotFound {
			t.Errorf("GET %s with nothing to show: %d", path, status)
		}
	}
	first.listen()
	player.awaitExplored(5)
	lost := player.game().ID

	first.stop()
	second := startGameService(t, dungeona.Dialect{}, broker.Publish)
	second.stop()
	second.port = first.port
	second.listen()
	testkit.Await(t, "the new game", func() bool { now := player.game(); return now.ID != lost && now.PlanetsExplored >= 5 })
}

func TestATakenNameStopsThePlayer(t *testing.T) {
	t.Parallel()
	game, settings := startGameService(t, dungeona.Dialect{}, func([]dungeon.Message) {}), testSettings(t)
	settings.Server = Server{URL: game.url(), Kafka: loopback(testkit.FreePort(t))}
	address, _ := settings.Server.address()
	_, err := protocol.Client{Version: protocol.A, Address: address}.Register(context.Background(), settings.Name, "another@example.com")
	must(t, err)
	if _, err := start(t, settings).wait(); !errors.Is(err, protocol.ErrNameTaken) || !strings.Contains(err.Error(), "403") {
		t.Errorf("got %v", err)
	}
}

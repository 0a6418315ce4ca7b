package service

import (
	"context"
	"testing"
	"time"

	"github.com/twmb/franz-go/pkg/kfake"
	"github.com/twmb/franz-go/pkg/kgo"

	"runner/internal/games/dungeon"
	"runner/internal/games/dungeon/arena"
	"runner/internal/testkit"
	"runner/internal/testkit/dungeona"
)

func TestFigureWholeGameOverKafka(t *testing.T) {
	t.Parallel()
	for name, keepsData := range map[string]bool{"the broker keeps its data": true, "the broker loses its data": false} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			broker, settings := startKafka(t, keepsData), testSettings(t)
			settings.Server.Kafka = loopback(broker.port)
			playThroughRestart(t, settings, startGameService(t, dungeona.Dialect{}, broker.Publish), func(whileAway func()) {
				broker.cluster.Close()
				whileAway()
				broker.start()
			})
		})
	}
}

func TestProsperOverKafkaGoesOnAfterARestart(t *testing.T) {
	t.Parallel()
	broker, settings := startKafka(t, false), testSettings(t)
	game := startGameService(t, dungeona.Dialect{}, broker.Publish)
	settings.Strategy, settings.Server = "prosper", Server{URL: game.url(), Kafka: loopback(broker.port)}
	for _, trades := range []int{4, 10} {
		player := start(t, settings)
		player.signIn()
		testkit.Await(t, "the player's count of its trades to match the server's", func() bool {
			var served dungeon.Score
			game.Look(func(g *arena.Game) { served = g.Score() })
			counted := get[struct{ Scores []dungeon.Score }](player.visitor, "/scores").Scores
			return served.Trading >= 25*trades && served.Mining > 0 && len(counted) == 1 && counted[0].Trading == served.Trading
		})
		player.stop()
	}
}

// kafka is a broker whose topics come into being with their first event.
type kafka struct {
	outbox
	t        *testing.T
	port     int
	options  []kfake.Opt
	cluster  *kfake.Cluster
	producer *kgo.Client
}

func startKafka(t *testing.T, keepsData bool) *kafka {
	k := &kafka{t: t, port: testkit.FreePort(t)}
	k.options = []kfake.Opt{kfake.Ports(k.port), kfake.ListenFn(testkit.Listen), kfake.AllowAutoTopicCreation(), kfake.DefaultNumPartitions(1)}
	if keepsData {
		k.options = append(k.options, kfake.DataDir(t.TempDir()))
	}
	k.start()
	t.Cleanup(func() {
		k.cluster.Close()
		if k.producer != nil {
			k.producer.Close()
		}
	})
	k.forward(t, k.produce)
	return k
}

func (k *kafka) start() {
	var err error
	k.cluster, err = kfake.NewCluster(k.options...)
	must(k.t, err)
}

func (k *kafka) produce(ctx context.Context, batch []dungeon.Message) (err error) {
	if k.producer == nil {
		k.producer, err = kgo.NewClient(kgo.SeedBrokers(loopback(k.port)), kgo.AllowAutoTopicCreation(), kgo.DisableIdempotentWrite(),
			kgo.ProducerLinger(0), kgo.MetadataMinAge(10*time.Millisecond), kgo.ProducerBatchCompression(kgo.NoCompression()))
		if err != nil {
			return err
		}
	}
	var records []*kgo.Record
	for _, message := range batch {
		record := &kgo.Record{Topic: message.Topic, Value: message.Body}
		for name, value := range message.Headers {
			record.Headers = append(record.Headers, kgo.RecordHeader{Key: name, Value: []byte(value)})
		}
		records = append(records, record)
	}
	ctx, cancel := context.WithTimeout(ctx, 2*time.Second)
	defer cancel()
	if err = k.producer.ProduceSync(ctx, records...).FirstErr(); err != nil {
		k.producer.Close()
		k.producer = nil
	}
	return err
}

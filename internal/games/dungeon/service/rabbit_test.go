package service

import (
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"syscall"
	"testing"
	"time"

	amqp "github.com/rabbitmq/amqp091-go"

	"runner/internal/games/dungeon"
	"runner/internal/games/dungeon/local"
	"runner/internal/testkit"
)

func TestFigureWholeGameOverRabbitMQ(t *testing.T) {
	t.Parallel()
	broker, box := startRabbit(t), &outbox{}
	box.Publish(leftovers(t))
	box.forward(t, broker.publish)
	settings := testSettings(t)
	settings.Server.RabbitMQ = broker.address()
	playThroughRestart(t, settings, startGameService(t, local.B(settings.Name), box.Publish), func(whileAway func()) {
		broker.stop()
		whileAway()
		broker.start()
	})
}

// rabbit is Debian's RabbitMQ with its own epmd, all on loopback and in a temporary folder.
type rabbit struct {
	t           *testing.T
	program     string
	folder      string
	port        int
	environment []string
	stop        func()
	// channel is the game service's, and is used only by publish.
	channel *amqp.Channel
}

func startRabbit(t *testing.T) *rabbit {
	// The script on the PATH would switch to the system's user and folders.
	r := &rabbit{t: t, program: testkit.Program(t, "/usr/lib/rabbitmq/bin/rabbitmq-server"), folder: t.TempDir(), port: testkit.FreePort(t)}
	in := func(name string) string { return filepath.Join(r.folder, name) }
	must(t, os.WriteFile(in("rabbitmq.conf"), fmt.Appendf(nil, `
listeners.tcp.only = %s
default_user = admin
default_pass = admin
disk_free_limit.absolute = 1MB
`, loopback(r.port)), 0o600))
	epmdPort := testkit.FreePort(t)
	r.environment = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + r.folder, "LANG=C.UTF-8",
		"ERL_EPMD_ADDRESS=127.0.0.1", "ERL_EPMD_PORT=" + strconv.Itoa(epmdPort),
		"RABBITMQ_NODENAME=dungeon@localhost", "RABBITMQ_DIST_PORT=" + strconv.Itoa(testkit.FreePort(t)),
		"RABBITMQ_CONFIG_FILE=" + in("rabbitmq.conf"), "RABBITMQ_CONF_ENV_FILE=" + in("none"), "RABBITMQ_ADVANCED_CONFIG_FILE=" + in("none.config"),
		"RABBITMQ_ENABLED_PLUGINS_FILE=" + in("plugins"), "RABBITMQ_MNESIA_BASE=" + in("data"), "RABBITMQ_LOG_BASE=" + in("log"),
		// One scheduler that does not spin leaves the processor to the other tests.
		"ERL_FLAGS=-kernel inet_dist_use_interface {127,0,0,1} -start_epmd false +S 1 +sbwt none +sbwtdcpu none +sbwtdio none",
	}
	r.run(epmdPort, testkit.Program(t, "epmd"))
	r.start()
	return r
}

func (r *rabbit) start() { r.stop = r.run(r.port, r.program) }

// run starts a program and waits until it listens.
func (r *rabbit) run(port int, program string) (stop func()) {
	output, err := os.Create(filepath.Join(r.folder, filepath.Base(program)+".out"))
	must(r.t, err)
	defer output.Close()
	ctx, cancel := context.WithCancel(context.Background())
	command := exec.CommandContext(ctx, program)
	command.Env, command.Dir, command.Stdout, command.Stderr = r.environment, r.folder, output, output
	command.Cancel = func() error { return command.Process.Signal(syscall.SIGTERM) }
	command.WaitDelay = time.Minute
	must(r.t, command.Start())
	ended := make(chan struct{})
	go func() { _ = command.Wait(); close(ended) }()
	stop = func() { cancel(); <-ended }
	r.t.Cleanup(stop)
	testkit.Await(r.t, program, func() bool {
		select {
		case <-ended:
			said, _ := os.ReadFile(output.Name())
			r.t.Fatalf("%s ended:\n%s", program, said)
		default:
		}
		link, err := net.Dial("tcp", loopback(port))
		return err == nil && link.Close() == nil
	})
	return stop
}

func (r *rabbit) address() string { return "amqp://admin:admin@" + loopback(r.port) }

const queue = "player-runner"

func (r *rabbit) connect() (*amqp.Channel, error) {
	connection, err := amqp.Dial(r.address())
	if err != nil {
		return nil, err
	}
	channel, err := connection.Channel()
	if err != nil {
		return nil, err
	}
	_, err = channel.QueueDeclare(queue, true, false, false, false, nil)
	return channel, err
}

// publish sends lasting messages, with byte arrays for headers as the game does. It does not wait for the disk, so a restart may lose some.
func (r *rabbit) publish(ctx context.Context, batch []dungeon.Message) (err error) {
	if r.channel == nil || r.channel.IsClosed() {
		if r.channel, err = r.connect(); err != nil {
			return err
		}
	}
	for _, message := range batch {
		headers := amqp.Table{}
		for name, value := range message.Headers {
			headers[name] = []byte(value)
		}
		if err := r.channel.PublishWithContext(ctx, "", queue, false, false, amqp.Publishing{Headers: headers, Body: message.Body, DeliveryMode: amqp.Persistent}); err != nil {
			return err
		}
	}
	return nil
}

package lock

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/url"
	"path/filepath"
	"strings"

	"runner/calibration"
	"runner/internal/host/tcpport"
)

// Key names a physical device. All rigs that reach one device have the same.
type Key struct {
	address string
	// simulated devices are locked by their rig's file, if they have one.
	simulated bool
	file      string
	// port is set when the address is a file, which may be a link that comes and goes with its device.
	port bool
	// anyOne is the address by which a rig that names no device may reach this one.
	anyOne string
}

// ID is fit for a file's name, and the same for all names that lead to one device now.
// Releases agree on it, so that they respect each other's locks.
func (k Key) ID() string {
	if target, err := k.target(); err == nil {
		k.address = target
	}
	return k.NameID()
}

// NameID goes by the name that the rig uses, so it stays the same while the device is switched off and on.
func (k Key) NameID() string { return fmt.Sprintf("%.10x", sha256.Sum256([]byte(k.address+k.file))) }

// Absent reports whether the device is known not to be there. Only a port can tell.
func (k Key) Absent() bool {
	_, err := k.target()
	return errors.Is(err, fs.ErrNotExist)
}

func (k Key) target() (string, error) {
	if !k.port {
		return k.address, nil
	}
	return filepath.EvalSymlinks(k.address)
}

// Named is the key of a device that has one name only.
func Named(address string) Key { return Key{address: strings.TrimSpace(address)} }

// OneOf is the key of a device among others of its kind. With no name it stands for whichever is connected, so it excludes them all.
func OneOf(kind, name string) Key {
	key := Named(kind + " " + strings.TrimSpace(name))
	if key.address != kind {
		key.anyOne = kind
	}
	return key
}

// RigFile is the key of a simulated machine. Each file describes one of its own; the built-in one is shared with nobody.
func RigFile(rig calibration.Rig) Key {
	return Key{address: rig.Device.Type, simulated: true, file: rig.File}
}

// Port is the key of a rig's serial port, by any of its names.
func Port(rig calibration.Rig) Key {
	if address, err := tcpport.Address(rig.Device.Port); err == nil {
		return server("tcp://" + address)
	}
	port, _ := filepath.Abs(rig.Device.Port)
	return Key{address: port, port: true}
}

// Server is the key of a rig's server.
func Server(rig calibration.Rig) Key { return server(rig.Device.URL) }

func server(address string) Key {
	parsed, err := url.Parse(address)
	if err != nil {
		return Named("server")
	}
	host := strings.ToLower(parsed.Hostname())
	if net.ParseIP(host).IsLoopback() {
		host = "localhost"
	}
	port := cmp.Or(parsed.Port(), map[string]string{"http": "80", "https": "443"}[parsed.Scheme])
	return Named(net.JoinHostPort(host, port) + strings.TrimRight(parsed.Path, "/"))
}

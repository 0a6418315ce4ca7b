package adb

import (
	"context"
	"time"

	"runner/calibration"
	"runner/internal/device/inject"
	"runner/internal/rig/lock"
)

// usualCall is how long adb takes to send one event.
const usualCall = 250 * time.Millisecond

// Driver plays an Android phone.
var Driver = inject.Driver{
	Open:      func(ctx context.Context, rig calibration.Rig) (inject.Screen, error) { return openRig(ctx, rig) },
	Companion: func(ctx context.Context, rig calibration.Rig) (inject.Companion, error) { return openRig(ctx, rig) },
	Lock:      func(rig calibration.Rig) lock.Key { return lock.OneOf("adb", rig.Device.Serial) },
	Costs:     inject.Costs{Click: usualCall, LongClick: usualCall + shortestLongPress, Stretch: swipeTime},
	Setting: inject.Setting{
		Flag: "serial", Title: "Which phone?", Choices: Serials,
		Field: func(device *calibration.Device) *string { return &device.Serial },
	},
	Topic: "adb",
	Found: func(calibration.Device) string { return "the phone answers" },
}

func openRig(ctx context.Context, rig calibration.Rig) (*Phone, error) {
	return Open(ctx, Options{Serial: rig.Device.Serial, Touch: rig.Touch})
}

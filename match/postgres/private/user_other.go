//go:build !unix

package private

import "os/exec"

func giveToServerUser(...string) error { return nil }

func asServerUser(_ *exec.Cmd, home string) (path string, done func(), err error) {
	return home, func() {}, nil
}

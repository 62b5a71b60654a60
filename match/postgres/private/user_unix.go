//go:build unix

package private

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"os/user"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

// serverUser returns whom the server runs as, since PostgreSQL refuses root. Nil means this user.
func serverUser() (*syscall.Credential, error) {
	if os.Geteuid() != 0 {
		return nil, nil
	}
	account, err := user.Lookup("postgres")
	if err != nil {
		if account, err = user.Lookup("nobody"); err != nil {
			return nil, fmt.Errorf("PostgreSQL cannot run as root, and there is no user postgres or nobody: %w", err)
		}
	}
	uid, errUID := strconv.Atoi(account.Uid)
	gid, errGID := strconv.Atoi(account.Gid)
	return &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}, cmp.Or(errUID, errGID)
}

func giveToServerUser(paths ...string) error {
	owner, err := serverUser()
	if owner != nil {
		for _, path := range paths {
			err = errors.Join(err, os.Lchown(path, int(owner.Uid), int(owner.Gid)))
		}
	}
	return err
}

// asServerUser prepares a command, and returns the path by which it can reach the folder home.
func asServerUser(cmd *exec.Cmd, home string) (path string, done func(), err error) {
	owner, err := serverUser()
	cmd.Dir, cmd.SysProcAttr = "/", &syscall.SysProcAttr{Credential: owner}
	if err != nil || owner == nil || runtime.GOOS != "linux" {
		return home, func() {}, err
	}
	// The folders above home may be closed to that user, so home is handed over already open.
	folder, err := os.Open(home)
	const handed = "/proc/self/fd/3"
	cmd.ExtraFiles = []*os.File{folder}
	if program, inside := strings.CutPrefix(cmd.Path, home); inside {
		cmd.Path, cmd.Args[0] = handed+program, handed+program
	}
	return handed, func() { folder.Close() }, err
}

package fetch

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/pkg/sftp"
	"github.com/skeema/knownhosts"
	"golang.org/x/crypto/ssh"

	"github.com/partmatch/partmatch/examples/aggregator/internal/secret"
)

func (s Source) getSFTP(ctx context.Context, u *url.URL, secrets *secret.Values, w io.Writer) (remote remoteFile, err error) {
	address := net.JoinHostPort(u.Hostname(), cmp.Or(u.Port(), "22"))
	auth, err := s.sshAuth(secrets.Get(s.PasswordEnv))
	if err = cmp.Or(secrets.Err, err); err != nil {
		return remote, err
	}
	hosts, err := knownhosts.NewDB(s.KnownHosts)
	if err != nil {
		return remote, err
	}
	conn, err := s.dial(ctx, "tcp", address)
	if err != nil {
		return remote, err
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })() // neither ssh nor sftp takes a context
	// Asking for the recorded kinds of key avoids a false mismatch with a server that has several.
	session, channels, requests, err := ssh.NewClientConn(conn, address, &ssh.ClientConfig{
		User: u.User.Username(), Auth: auth, HostKeyCallback: hosts.HostKeyCallback(), HostKeyAlgorithms: hosts.HostKeyAlgorithms(address),
	})
	switch {
	case knownhosts.IsHostKeyChanged(err):
		return remote, fmt.Errorf("the host key differs from the one in %s; ask the supplier before you replace it", s.KnownHosts)
	case knownhosts.IsHostUnknown(err):
		return remote, fmt.Errorf("the host key is not in %s; check it with the supplier, and add it with ssh-keyscan", s.KnownHosts)
	case err != nil:
		return remote, err
	}
	client, err := sftp.NewClient(ssh.NewClient(session, channels, requests))
	if err != nil {
		return remote, err
	}
	defer client.Close()
	return copyRemote(client, strings.TrimPrefix(u.Path, "/~/"), w)
}

func copyRemote(client *sftp.Client, path string, w io.Writer) (remote remoteFile, err error) {
	before, err := client.Stat(path)
	if err != nil {
		return remote, err
	}
	file, err := client.Open(path)
	if err != nil {
		return remote, err
	}
	defer file.Close()
	size, err := file.WriteTo(w)
	if err != nil {
		return remote, fmt.Errorf("the download broke off: %w", err)
	}
	// Some servers remove a file once it is read, so only a differing answer counts.
	if after, err := client.Stat(path); size != before.Size() || err == nil && !sameVersion(before, after) {
		return remote, errChanged
	}
	if remote.name = path; before.ModTime().Unix() > 0 {
		remote.modified = before.ModTime()
	}
	return remote, nil
}

// sshAuth uses the password for the key, if that has one, and else to log in.
func (s Source) sshAuth(password string) ([]ssh.AuthMethod, error) {
	typed := func(_, _ string, questions []string, _ []bool) ([]string, error) {
		return slices.Repeat([]string{password}, len(questions)), nil
	}
	var methods []ssh.AuthMethod
	if password != "" {
		methods = append(methods, ssh.Password(password), ssh.KeyboardInteractive(typed))
	}
	if s.KeyFile == "" {
		return methods, nil
	}
	pem, err := os.ReadFile(s.KeyFile)
	if err != nil {
		return nil, err
	}
	key, err := ssh.ParsePrivateKey(pem)
	if err != nil && password != "" {
		methods = nil
		key, err = ssh.ParsePrivateKeyWithPassphrase(pem, []byte(password))
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", s.KeyFile, err)
	}
	return append([]ssh.AuthMethod{ssh.PublicKeys(key)}, methods...), nil
}

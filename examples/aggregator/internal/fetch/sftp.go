package fetch

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net"
	"os"
	"slices"
	"strings"

	"github.com/pkg/sftp"
	"github.com/skeema/knownhosts"
	"golang.org/x/crypto/ssh"

	"github.com/partmatch/partmatch/examples/aggregator/internal/remote"
)

func (d *download) getSFTP(ctx context.Context, w io.Writer) (got remoteFile, err error) {
	address := net.JoinHostPort(d.url.Hostname(), cmp.Or(d.url.Port(), "22"))
	auth, err := d.sshAuth(d.secrets.Get(d.PasswordEnv))
	if err = cmp.Or(d.secrets.Err, err); err != nil {
		return got, err
	}
	hosts, err := knownhosts.NewDB(d.KnownHosts)
	if err != nil {
		return got, err
	}
	conn, err := d.pacer.dial(ctx, "tcp", address)
	if err != nil {
		return got, remote.InWords(err)
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { conn.Close() })() // neither ssh nor sftp takes a context
	// Asking for the recorded kinds of key avoids a false mismatch with a server that has several.
	session, channels, requests, err := ssh.NewClientConn(conn, address, &ssh.ClientConfig{
		Config: ssh.Config{KeyExchanges: ssh.SupportedAlgorithms().KeyExchanges}, // the default leaves out group exchange
		User:   d.url.User.Username(), Auth: auth, HostKeyCallback: hosts.HostKeyCallback(), HostKeyAlgorithms: hosts.HostKeyAlgorithms(address),
	})
	switch {
	case knownhosts.IsHostKeyChanged(err):
		return got, fmt.Errorf("the host key differs from the one in %s; ask the supplier before you replace it", d.KnownHosts)
	case knownhosts.IsHostUnknown(err):
		return got, fmt.Errorf("the host key is not in %s; check it with the supplier, and add it with ssh-keyscan", d.KnownHosts)
	case err != nil:
		return got, remote.InWords(err)
	}
	// One read at a time is what every server takes: some let a file be read only once, or give less than is asked.
	client, err := sftp.NewClient(ssh.NewClient(session, channels, requests), sftp.UseConcurrentReads(false))
	if err != nil {
		return got, remote.InWords(err)
	}
	defer client.Close()
	return copyRemote(client, strings.TrimPrefix(d.url.Path, "/~/"), w)
}

func copyRemote(client *sftp.Client, path string, w io.Writer) (got remoteFile, err error) {
	before, err := client.Stat(path)
	if err != nil {
		return got, err
	}
	file, err := client.Open(path)
	if err != nil {
		return got, err
	}
	defer file.Close()
	size, err := file.WriteTo(w)
	if err != nil {
		return got, brokeOff(err)
	}
	// Some servers remove a file once it is read, so only a differing answer counts.
	if after, err := client.Stat(path); size != before.Size() || err == nil && !sameVersion(before, after) {
		return got, errChanged
	}
	if got.name = path; before.ModTime().Unix() > 0 {
		got.modified = before.ModTime()
	}
	return got, nil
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

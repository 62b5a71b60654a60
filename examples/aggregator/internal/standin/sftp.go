// Package standin has suppliers and sales channels on loopback, for the demo and the tests.
package standin

import (
	"bytes"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rand"
	"errors"
	"io"
	"net"

	"github.com/pkg/sftp"
	"github.com/skeema/knownhosts"
	"golang.org/x/crypto/ssh"
)

// An SFTP server gives read access to files.
type SFTP struct {
	net.Listener
	// KnownHosts is the line for a known_hosts file. It has one of the server's two keys.
	KnownHosts string
}

// SFTPOptions say who may log in, and what goes wrong.
type SFTPOptions struct {
	Dir      string // where relative paths start
	Password string
	Key      ssh.PublicKey
	// CutAfter drops each connection once it has sent this many bytes.
	CutAfter int64
	// ReadOnce removes a file that is asked about once it is open. LongestRead is the most that one read gives.
	ReadOnce    bool
	LongestRead int
	// KeyExchanges are all that it offers, if there are any.
	KeyExchanges []string
}

// NewSFTP starts a server.
func NewSFTP(opts SFTPOptions) (*SFTP, error) {
	allow := func(ok bool) (*ssh.Permissions, error) {
		if !ok {
			return nil, errors.New("denied")
		}
		return nil, nil
	}
	cfg := &ssh.ServerConfig{
		Config: ssh.Config{KeyExchanges: opts.KeyExchanges},
		PasswordCallback: func(_ ssh.ConnMetadata, given []byte) (*ssh.Permissions, error) {
			return allow(string(given) == opts.Password)
		},
		PublicKeyCallback: func(_ ssh.ConnMetadata, key ssh.PublicKey) (*ssh.Permissions, error) {
			return allow(opts.Key != nil && bytes.Equal(key.Marshal(), opts.Key.Marshal()))
		},
	}
	_, first, errFirst := ed25519.GenerateKey(nil)
	second, errSecond := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	recorded, errRecorded := ssh.NewSignerFromKey(first)
	other, errOther := ssh.NewSignerFromKey(second)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err = errors.Join(err, errFirst, errSecond, errRecorded, errOther); err != nil {
		return nil, err
	}
	cfg.AddHostKey(other)
	cfg.AddHostKey(recorded)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go serveSFTP(conn, cfg, opts)
		}
	}()
	return &SFTP{listener, knownhosts.Line([]string{listener.Addr().String()}, recorded.PublicKey()) + "\n"}, nil
}

func serveSFTP(conn net.Conn, cfg *ssh.ServerConfig, opts SFTPOptions) {
	defer conn.Close()
	if opts.CutAfter > 0 {
		conn = &cutConn{conn, opts.CutAfter}
	}
	_, channels, requests, err := ssh.NewServerConn(conn, cfg)
	if err != nil {
		return
	}
	go ssh.DiscardRequests(requests)
	for offered := range channels {
		channel, requests, err := offered.Accept()
		if err != nil {
			return
		}
		go func() {
			for r := range requests {
				_ = r.Reply(r.Type == "subsystem", nil)
			}
		}()
		files := &sftpFiles{SFTPOptions: opts}
		_ = sftp.NewRequestServer(channel, sftp.Handlers{FileGet: files, FileList: files}, sftp.WithStartDirectory(opts.Dir)).Serve()
		channel.Close()
	}
}

type cutConn struct {
	net.Conn
	room int64
}

func (c *cutConn) Write(p []byte) (int, error) {
	if c.room -= int64(len(p)); c.room < 0 {
		c.Close()
		return 0, io.ErrClosedPipe
	}
	return c.Conn.Write(p)
}

package fetch

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/textproto"
	"strings"

	"github.com/jlaffaye/ftp"

	"github.com/partmatch/partmatch/examples/aggregator/internal/remote"
)

// The port at which TLS starts with the first byte. At any other, the client asks for it.
const implicitTLSPort = "990"

func (d *download) getFTP(ctx context.Context, w io.Writer) (remoteFile, error) {
	user, password := cmp.Or(d.url.User.Username(), "anonymous"), cmp.Or(d.secrets.Get(d.PasswordEnv), "anonymous")
	if d.secrets.Err != nil {
		return remoteFile{}, d.secrets.Err
	}
	ctx, closeAll := context.WithCancel(ctx)
	defer closeAll()
	server, err := d.dialFTP(ctx)
	if err != nil {
		return remoteFile{}, err
	}
	defer server.Quit() //nolint:errcheck // the file is whole or not by then
	if err := server.Login(user, password); err != nil {
		return remoteFile{}, fmt.Errorf("logging in: %w", remote.InWords(err))
	}
	// As in RFC 1738, the path starts at the login's folder. A second slash starts it at the root.
	return copyOverFTP(server, strings.TrimPrefix(d.url.Path, "/"), w)
}

// dialFTP closes its connections when ctx ends.
func (d *download) dialFTP(ctx context.Context) (*ftp.ServerConn, error) {
	trust, err := remote.TLS(d.CAFile)
	if err != nil {
		return nil, err
	}
	// Most servers take a file's connection only if it resumes the session of the one for commands.
	trust.ServerName, trust.ClientSessionCache = d.url.Hostname(), tls.NewLRUClientSessionCache(1)
	isImplicit := d.ImplicitTLS || d.url.Port() == implicitTLSPort
	port := cmp.Or(d.url.Port(), "21")
	if d.ImplicitTLS {
		port = cmp.Or(d.url.Port(), implicitTLSPort)
	}
	host, isFirst := d.url.Hostname(), true
	dial := func(network, address string) (net.Conn, error) {
		// Only the port is the server's to choose. It may name another host, by mistake or on purpose.
		_, port, _ := net.SplitHostPort(address)
		conn, err := d.pacer.dial(ctx, network, net.JoinHostPort(host, port))
		if err != nil {
			return nil, err
		}
		context.AfterFunc(ctx, func() { conn.Close() })
		startsInTLS := !d.PlainFTP && (isImplicit || !isFirst)
		host, _, _ = net.SplitHostPort(conn.RemoteAddr().String())
		if isFirst = false; startsInTLS {
			return tls.Client(conn, trust), nil
		}
		return conn, nil
	}
	options := []ftp.DialOption{ftp.DialWithDialFunc(dial)}
	switch {
	case d.PlainFTP:
	case isImplicit:
		options = append(options, ftp.DialWithTLS(trust))
	default:
		options = append(options, ftp.DialWithExplicitTLS(trust))
	}
	server, err := ftp.Dial(net.JoinHostPort(host, port), options...)
	if refusal, isRefusal := errors.AsType[*textproto.Error](err); isRefusal && refusal.Code >= ftp.StatusBadCommand && !d.PlainFTP {
		return nil, fmt.Errorf("the server does not offer TLS (%w); to send the password and the prices in the clear, use ftp:// and set plain_ftp = true", err)
	}
	return server, remote.InWords(err)
}

func copyOverFTP(server *ftp.ServerConn, path string, w io.Writer) (remoteFile, error) {
	// A server need not know either of these.
	stated, errSize := server.FileSize(path)
	modified, errTime := server.GetTime(path)
	file, err := server.Retr(path)
	if err != nil {
		return remoteFile{}, fmt.Errorf("opening the file: %w", remote.InWords(err))
	}
	size, err := io.Copy(w, file)
	if err = cmp.Or(err, file.Close()); err != nil { // closing it reads the server's word that all was sent
		return remoteFile{}, brokeOff(err)
	}
	after, errAfter := server.GetTime(path) // which fails where a file is removed once it is read
	if errSize == nil && size != stated || errTime == nil && errAfter == nil && !after.Equal(modified) {
		return remoteFile{}, errChanged
	}
	return remoteFile{name: path, modified: modified}, nil
}

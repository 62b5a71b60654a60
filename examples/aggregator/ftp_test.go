//go:build unix

package main

import (
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// vsftpd serves the shop's folder on loopback, to the user anonymous with the password hush. Its certificate is in ca.pem.
func (s *shop) vsftpd(settings string) (address string) {
	donor := httptest.NewTLSServer(http.NotFoundHandler()) // whose certificate is for 127.0.0.1
	donor.Close()
	key, err := x509.MarshalPKCS8PrivateKey(donor.TLS.Certificates[0].PrivateKey)
	require.NoError(s, err)
	certificate := s.write("ca.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: donor.Certificate().Raw})))
	port := s.freePort()
	config := fmt.Sprintf(`listen=YES
listen_address=127.0.0.1
listen_port=%d
run_as_launching_user=YES
seccomp_sandbox=NO
isolate=NO
isolate_network=NO
anonymous_enable=YES
anon_root=%s
anon_world_readable_only=NO
secure_email_list_enable=YES
email_password_file=%s
delay_failed_login=0
rsa_cert_file=%s
rsa_private_key_file=%s
%s
`, port, s.dir, s.write("passwords", hush+"\n"), certificate, s.write("key.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key}))), settings)
	return s.startServer("vsftpd", s.write("vsftpd.conf", config), port)
}

const onlyTLS = "ssl_enable=YES\nallow_anon_ssl=YES\nforce_anon_logins_ssl=YES\nforce_anon_data_ssl=YES\nrequire_ssl_reuse=YES\n"

func newFTPShop(t *testing.T) *shop {
	t.Parallel()
	s := newShop(t)
	s.env = append(s.env, "RIGHT="+hush, "WRONG=not-"+hush)
	s.writeAged("feed.csv", header+parts(1, 3000, "10", 5), 3*time.Hour)
	return s
}

func (s *shop) useFTP(url, settings string) {
	s.configure("[suppliers.a]\nurl = '%s'\n%s", url, settings)
}

func TestFTPS(t *testing.T) {
	s := newFTPShop(t)
	const login = "password_env = 'RIGHT'\nca_file = 'ca.pem'\n"
	explicit := s.vsftpd(onlyTLS)
	s.useFTP("ftps://"+explicit+"/feed.csv", "password_env = 'RIGHT'")
	s.refused("the server's certificate is not trusted")
	_, port, _ := net.SplitHostPort(explicit)
	s.useFTP("ftps://localhost:"+port+"/feed.csv", login)
	s.refused("not localhost")
	s.useFTP("ftps://"+explicit+"/feed.csv", "password_env = 'WRONG'\nca_file = 'ca.pem'")
	s.refused("logging in: 530")
	s.useFTP("ftps://"+explicit+"/none.csv", login)
	s.refused("opening the file: 550")

	s.useFTP("ftps://"+explicit+"/feed.csv", login+"stock.url = 'ftps://"+explicit+"/stock.csv'")
	require.Contains(t, s.run("load", "-supplier", "a"), "3000 added")
	require.Contains(t, s.run("status"), "3h0m")
	require.NoError(t, os.Link(s.path("feed.csv"), s.path("stock.csv")))
	require.Contains(t, s.run("load", "-supplier", "a", "-stock-only"), "3000 rows read")

	s.useFTP("ftps://"+s.vsftpd(onlyTLS+"implicit_ssl=YES")+"/feed.csv", login+"implicit_tls = true")
	require.Contains(t, s.run("load", "-supplier", "a"), "3000 rows read")
}

func TestPlainFTPMustBeAskedForByName(t *testing.T) {
	s := newFTPShop(t)
	// It has no EPSV, and names another host for the file, as a server behind a router may.
	address := s.vsftpd("cmds_denied=EPSV\npasv_address=127.0.0.9")
	s.useFTP("ftp://"+address+"/feed.csv", "password_env = 'RIGHT'")
	s.refused("set plain_ftp = true")
	s.useFTP("ftp://"+address+"/feed.csv", "password_env = 'RIGHT'\nplain_ftp = true")
	require.Contains(t, s.run("load", "-supplier", "a"), "3000 added")
	s.useFTP("ftps://"+address+"/feed.csv", "plain_ftp = true")
	require.Contains(t, s.fail(1, "load", "-supplier", "a"), "plain_ftp is for an ftp:// url")
}

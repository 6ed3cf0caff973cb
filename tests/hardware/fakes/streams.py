"""Network cameras on the loopback address, which can stall and drop."""

import hashlib
import re
import struct
import time
from base64 import b64encode
from collections import defaultdict
from contextlib import suppress
from itertools import count
from socketserver import StreamRequestHandler, ThreadingTCPServer
from threading import Thread

import cv2
import numpy as np

WIDTH, HEIGHT = 320, 240
_QUALITY = 80


class NetworkCamera(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, scheme):
        super().__init__(("127.0.0.1", 0), {"http": _Mjpeg, "rtsp": _Rtsp}[scheme])
        self.url = f"{scheme}://127.0.0.1:{self.server_address[1]}/video"
        self.shade = 50
        self.state = "streaming"
        """Or `stalled` or `dropped`."""
        self.answer = None
        """A whole HTTP response to send instead of the stream."""
        self.login = None
        self.digest = None
        """The algorithm, if the login is not sent in clear."""
        self.like_esp32 = False
        self.viewers = 0
        self.requests = []
        self.frames_sent = 0
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def close(self):
        self.state = "dropped"
        self.shutdown()
        self.server_close()

    def jpegs(self):
        while self.state != "dropped":
            time.sleep(0.02)
            if self.state == "streaming":
                picture = np.full((HEIGHT, WIDTH, 3), self.shade, np.uint8)
                yield cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, _QUALITY])[1].tobytes()
                self.frames_sent += 1


class _Handler(StreamRequestHandler):
    def handle(self):
        with suppress(OSError):
            self.converse()

    def next_request(self):
        lines = []
        while line := self.rfile.readline().strip():
            lines.append(line.decode())
        self.server.requests.append("\n".join(lines))
        return self.server.requests[-1]

    def challenge(self, request):
        login, algorithm = self.server.login, self.server.digest
        if not login:
            return None
        if not algorithm:
            return None if b64encode(login.encode()).decode() in request else 'Basic realm="camera"'

        def digest(*parts):  # RFC 7616
            return hashlib.new(algorithm.replace("-", ""), ":".join(parts).encode()).hexdigest()

        said = defaultdict(str, re.findall(r'(\w+)="?([^",\s]+)', request))
        secret = digest(login.replace(":", ":camera:", 1))
        right = digest(secret, "n1", said["nc"], said["cnonce"], "auth", digest(*request.split()[:2]))
        asked = f'Digest realm="camera", nonce="n1", qop="auth", algorithm={algorithm}'
        return None if said["response"] == right else asked


class _Mjpeg(_Handler):
    def converse(self):
        request = self.next_request()
        if challenge := self.challenge(request):
            self.wfile.write(f"HTTP/1.0 401 Unauthorized\r\nWWW-Authenticate: {challenge}\r\n\r\n".encode())
        elif self.server.answer:
            self.wfile.write(self.server.answer)
        else:
            self.server.viewers += 1
            self.stream()

    def stream(self):
        """An ESP32-CAM sketch sends chunks, and each boundary after its picture."""
        esp32 = self.server.like_esp32
        self.wfile.write(b"HTTP/1.1 200 OK\r\n" + b"Transfer-Encoding: chunked\r\n" * esp32)
        self.wfile.write(b"Content-Type: multipart/x-mixed-replace; boundary=frame\r\n\r\n")
        for jpeg in self.server.jpegs():
            part = b"Content-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n%b\r\n" % (len(jpeg), jpeg)
            part = part + b"--frame\r\n" if esp32 else b"--frame\r\n" + part
            self.wfile.write(b"%x\r\n%b\r\n" % (len(part), part) if esp32 else part)


class _Rtsp(_Handler):
    """JPEG over RTP (RFC 2435), interleaved in the RTSP connection."""

    _DESCRIPTION = (
        "v=0\r\no=- 0 0 IN IP4 127.0.0.1\r\ns=tray\r\nt=0 0\r\nm=video 0 RTP/AVP 26\r\na=control:0\r\n"
    )

    def converse(self):
        while request := self.next_request():
            sequence = re.search("CSeq: .*", request)[0]
            if challenge := self.challenge(request):
                refusal = f"RTSP/1.0 401 Unauthorized\r\n{sequence}\r\nWWW-Authenticate: {challenge}\r\n\r\n"
                self.wfile.write(refusal.encode())
                continue
            body = self._DESCRIPTION if request.startswith("DESCRIBE") else ""
            self.wfile.write(
                f"RTSP/1.0 200 OK\r\n{sequence}\r\nSession: 1\r\n"
                f"Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\n"
                f"Content-Length: {len(body)}\r\n\r\n{body}".encode()
            )
            if request.startswith("PLAY"):
                return self.play()
        return None

    def play(self):
        for number, jpeg in zip(count(), self.server.jpegs()):
            scan = jpeg[jpeg.index(b"\xff\xda") + 14 : -2]
            packet = struct.pack(">BBHII", 0x80, 0x80 | 26, number, number * 1800, 1)
            packet += struct.pack(">IBBBB", 0, 1, _QUALITY, WIDTH // 8, HEIGHT // 8) + scan
            self.wfile.write(struct.pack(">cBH", b"$", 0, len(packet)) + packet)

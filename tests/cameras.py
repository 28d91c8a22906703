"""Cameras for tests: a desktop with a scripted one, and phones' servers on 127.0.0.1."""

import base64
import queue
import socketserver
import struct
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler

import cv2
import numpy as np

from companion.platform import Camera
from companion.platform.desktop import Desktop
from okto import OktoError

PASSWORD = "s3cr3t @/#é"
LOGIN = f"ana:{PASSWORD}@"
AUTHORIZATION = "Basic " + base64.b64encode(LOGIN.removesuffix("@").encode()).decode()


def plain(shade, size=(64, 48)):
    return np.full((size[1], size[0], 3), shade, np.uint8)


class ScriptedDesktop(Desktop):
    """Its camera gives what the test puts in `script`: a frame, one with its time, or an error to raise."""

    def __init__(self, *script):
        super().__init__(system="Linux")
        self.script = queue.SimpleQueue()
        self.opened = self.held = 0
        self.give(*script)

    def give(self, *items):
        for item in items:
            self.script.put(item)

    def cameras(self):
        return [Camera(0, "Scripted")]

    def camera_frames(self, number):
        if self.held:
            raise OktoError("in use")
        self.opened += 1
        self.held += 1
        try:
            while not isinstance(item := self.script.get(), Exception):
                yield item if isinstance(item, tuple) else (item, time.monotonic())
            raise item
        finally:
            self.held -= 1


class Phone(socketserver.ThreadingTCPServer):
    """Serves `picture` until it is closed. Its other attributes set how it misbehaves."""

    daemon_threads = True

    def __init__(self, scheme, picture):
        super().__init__(("127.0.0.1", 0), {"http": _Mjpeg, "rtsp": _Rtsp}[scheme])
        self.scheme, self.picture = scheme, picture
        self.wants_password = self.silent = self.hangs_up = self.closed = False
        self.boundary, self.delimiter, self.gives_lengths, self.damaged_every = "frame", "--frame", True, 0
        self.content_type, self.instead = "multipart/x-mixed-replace", None  # `instead`: bytes in place of each part
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def url(self, login="", path="/video"):
        return f"{self.scheme}://{login}127.0.0.1:{self.server_address[1]}{path}"

    def jpegs(self):
        while not (self.closed or self.hangs_up):
            if not self.silent:
                yield cv2.imencode(".jpg", self.picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()
            time.sleep(0.02)

    def __exit__(self, *_):
        self.closed = True
        self.shutdown()
        self.server_close()


class _Mjpeg(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def answer(self, status, name, value):
        self.send_response(status)
        self.send_header(name, value)
        self.end_headers()

    def do_GET(self):
        phone = self.server
        while phone.silent and not phone.closed:
            time.sleep(0.01)
        with suppress(OSError):
            if phone.wants_password and self.headers["Authorization"] != AUTHORIZATION:
                self.answer(401, "WWW-Authenticate", 'Basic realm="phone"')
            elif not self.path.startswith("/video"):
                self.answer(200 if self.path == "/" else 404, "Content-Type", "text/html")
            else:
                self.answer(200, "Content-Type", f"{phone.content_type}; boundary={phone.boundary}")
                self.send_pictures(phone)

    def send_pictures(self, phone):
        for number, whole in enumerate(phone.jpegs()):
            jpeg = b"noise" if phone.damaged_every and number % phone.damaged_every == 0 else whole
            length = f"Content-Length: {len(jpeg)}\r\n" if phone.gives_lengths else ""
            head = f"{phone.delimiter}\r\nContent-Type: image/jpeg\r\n{length}\r\n"
            self.wfile.write(phone.instead or head.encode() + jpeg + b"\r\n")


class _Rtsp(socketserver.StreamRequestHandler):
    """JPEG over RTP (RFC 2435), interleaved in the RTSP connection (RFC 2326)."""

    DESCRIPTION = "v=0\r\ns=phone\r\nt=0 0\r\nm=video 0 RTP/AVP 26\r\na=framerate:50\r\na=control:track\r\n"
    PACKET_BYTES = 1400

    def handle(self):
        with suppress(OSError):
            while request := self.rfile.readline().split():
                lines = iter(lambda: self.rfile.readline().decode().strip(), "")
                headers = dict(line.split(": ", 1) for line in lines)
                if not self.server.silent and self.answer(request[0].decode(), headers) == "playing":
                    self.send_pictures()
                    return

    def answer(self, method, headers):
        status, extra, body = "200 OK", "Session: 1", ""
        if self.server.wants_password and headers.get("Authorization") != AUTHORIZATION:
            status, extra = "401 Unauthorized", 'WWW-Authenticate: Basic realm="phone"'
        elif method == "DESCRIBE":
            extra, body = f"Content-Length: {len(self.DESCRIPTION)}", self.DESCRIPTION
        elif method == "SETUP" and "TCP" not in headers["Transport"]:
            status = "461 Unsupported Transport"
        elif method == "SETUP":
            extra += "\r\nTransport: RTP/AVP/TCP;unicast;interleaved=0-1"
        self.wfile.write(f"RTSP/1.0 {status}\r\nCSeq: {headers['CSeq']}\r\n{extra}\r\n\r\n{body}".encode())
        return "playing" if (method, status) == ("PLAY", "200 OK") else "waiting"

    def send_pictures(self):
        sequence = 0
        for number, jpeg in enumerate(self.server.jpegs()):
            height, width = self.server.picture.shape[:2]
            scan = jpeg[jpeg.index(b"\xff\xda") + 14 : -2]
            for offset in range(0, len(scan), self.PACKET_BYTES):
                is_last = offset + self.PACKET_BYTES >= len(scan)
                sequence += 1
                rtp = struct.pack("!BBHII", 0x80, 26 + 0x80 * is_last, sequence % 65536, number * 1800, 1)
                header = struct.pack("!IBBBB", offset, 1, 90, width // 8, height // 8)  # 4:2:0, quality 90
                packet = rtp + header + scan[offset : offset + self.PACKET_BYTES]
                self.wfile.write(b"$\0" + struct.pack("!H", len(packet)) + packet)

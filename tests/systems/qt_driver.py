"""`python3 qt_driver.py PORT` gives Qt 5's Chromium 87 as much of WebDriver as `check_browsers` uses."""

import json
import sys
from http.server import BaseHTTPRequestHandler, HTTPServer

from PyQt5.QtCore import QBuffer, QEventLoop, QPoint, Qt, QTimer, QUrl
from PyQt5.QtTest import QTest
from PyQt5.QtWebEngineWidgets import QWebEngineView
from PyQt5.QtWidgets import QApplication


def result_of(start):
    """What Qt passes to a callback."""
    waiting, results = QEventLoop(), []
    start(lambda result: (results.append(result), waiting.quit()))
    if not results:
        waiting.exec()
    return results[0]


def obey(command, body):
    if command == "session":
        return {"sessionId": "only"}
    if command == "url":
        result_of(lambda done: (view.loadFinished.connect(done), view.load(QUrl(body["url"]))))
        view.loadFinished.disconnect()
    elif command == "rect":
        view.resize(body["width"], body["height"])
    elif command == "sync":
        script = f"(function () {{ {body['script']} }})(...{json.dumps(body['args'])})"
        return result_of(lambda done: view.page().runJavaScript(script, done))
    elif command == "actions":
        move = body["actions"][0]["actions"][0]
        QTest.mouseClick(view.focusProxy(), Qt.LeftButton, pos=QPoint(move["x"], move["y"]))
    elif command == "screenshot":
        view.grab().save(picture := QBuffer(), "PNG")
        return bytes(picture.data().toBase64()).decode()
    return None


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        answer = json.dumps({"value": obey(self.path.rpartition("/")[2], body)})
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(answer.encode())

    do_GET = do_DELETE = do_POST  # noqa: N815


if __name__ == "__main__":
    application = QApplication(["qt_driver"])
    view = QWebEngineView()
    view.show()
    server = HTTPServer(("127.0.0.1", int(sys.argv[1])), Handler)
    server.timeout = 0
    timer = QTimer(timeout=server.handle_request)
    timer.start(10)
    application.exec()

"""An empty window of Chromium 83, run by the Python that has chromium_83.txt installed."""

import sys

from PyQt5.QtCore import QUrl
from PyQt5.QtWebEngineWidgets import QWebEngineView
from PyQt5.QtWidgets import QApplication

if __name__ == "__main__":
    application = QApplication(sys.argv)
    view = QWebEngineView()
    view.resize(360, 640)
    view.load(QUrl("about:blank"))
    view.show()
    application.exec()

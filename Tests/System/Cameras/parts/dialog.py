"""Stands in for the desktop's dialog behind the real portal, and answers what a file says: yes or no.

dialog.py FILE      It waits until the file exists, as a user may take a while.
"""

import sys
import time
from pathlib import Path

from jeepney import HeaderFields, message_bus, new_method_return
from jeepney.io.blocking import open_dbus_connection

answer = Path(sys.argv[1])
bus = open_dbus_connection()
bus.send_and_get_reply(message_bus.RequestName("org.freedesktop.impl.portal.desktop.test"))
while call := bus.receive():
    member = call.header.fields.get(HeaderFields.member)
    if member == "AccessDialog":
        print("asked", flush=True)
        while not (answer.exists() and answer.read_text()):
            time.sleep(0.05)
        bus.send(new_method_return(call, "ua{sv}", (int(answer.read_text() != "yes"), {})))
    elif member == "GetAll":
        bus.send(new_method_return(call, "a{sv}", ({},)))

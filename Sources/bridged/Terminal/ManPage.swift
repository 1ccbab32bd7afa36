import Pixels

/// bridged(1), written from the commands' own help so that the two cannot differ.
struct ManPage {
  let commands: [Command]

  var roff: String {
    """
    .TH BRIDGED 1 "" "bridged \(Bridged.version)" "User Commands"
    .SH NAME
    bridged \\- camera and barcode daemon for Flutter apps on Linux
    .SH SYNOPSIS
    .B bridged
    .I COMMAND
    .RI [ OPTIONS ]
    .SH DESCRIPTION
    .B bridged
    plays the native side of a Flutter method channel over a Unix socket.
    It writes a camera's frames into shared memory, and tells its clients of the barcodes in them.
    It also reads the barcodes in \(Image.formatNames) pictures, and in Y4M, MJPEG and video files.
    With Poppler and libheif installed, it reads PDF, HEIC and AVIF too.
    .PP
    With the user unit
    .B bridged.socket
    running, systemd starts the daemon on the first connection.
    .SH COMMANDS
    \(commands.map(section).joined(separator: "\n"))
    .SH RAW OUTPUT
    With
    .BR \\-\\-raw ,
    each payload is followed by a newline, or with
    .B \\-0
    by a NUL.
    Nothing follows it when
    .B scan
    is given one picture and
    .BR "\\-\\-max\\-barcodes 1" .
    A terminal still gets control characters escaped.
    .SH ENVIRONMENT
    .TP
    .B BRIDGED_SOCKET
    The daemon's socket, unless
    .B \\-\\-socket
    names one.
    Without either it is
    .IR $XDG_RUNTIME_DIR/bridged.sock ,
    else
    .IR /tmp/bridged\\-UID/bridged.sock .
    .SH EXIT STATUS
    0 for success, 1 when nothing was found and 2 for trouble.
    .SH EXAMPLES
    .nf
    \(escape("bridged scan --json photo.jpg"))
    \(escape("bridged scan --outline checked photos/ till.mp4"))
    \(escape("bridged scan --raw --max-barcodes 1 ticket.pdf > ticket.bin"))
    \(escape("bridged snapshot --camera demo frame.jpg"))
    \(escape("bridged watch --report once --formats qr,ean-13"))
    .fi
    .SH SEE ALSO
    The manual and the protocol are installed in
    .IR share/doc/bridged .
    """
  }

  private func section(for command: Command) -> String {
    let flags = command.flags.map { flag in
      ".TP\n\\fB\(escape(flag.spelling))\\fR\(flag.value.map { " \\fI\(escape($0))\\fR" } ?? "")\n\\&\(escape(flag.help))"
    }
    return ([".SS \(escape(command.usage))", escape(command.summary) + "."] + flags).joined(separator: "\n")
  }

  /// Keeps what users copy from being set as dashes and curly quotes.
  private func escape(_ text: String) -> String {
    let escapes: [Character: String] = ["\\": "\\e", "-": "\\-", "`": "\\(ga", "\"": "\\(dq"]
    return text.map { escapes[$0] ?? String($0) }.joined()
  }
}

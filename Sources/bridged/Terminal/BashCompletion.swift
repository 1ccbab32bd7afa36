import BridgeClient

/// The completion script for bash, written from the commands' own flags.
struct BashCompletion {
  let commands: [Command]

  /// The words to offer for a flag's value.
  private static let choices: KeyValuePairs<String, [String]> = [
    "formats": BarcodeFormat.allCases.map { $0.rawValue.lowercased() },
    "report": ["continuous", "once"], "rotation": ["0", "90", "180", "270"],
  ]

  var script: String {
    let flagsOfCommands = commands.map { command in
      "    \(command.name)) words='\((command.flags.map(\.spelling) + ["--help"]).joined(separator: " "))' ;;"
    }
    let values = Self.choices.map { "    --\($0)) words='\($1.joined(separator: " "))' ;;" }
    return """
      # shellcheck shell=bash
      # Completion for bridged. Where it offers nothing, bash offers file names.
      _bridged() {
        local word=${COMP_WORDS[COMP_CWORD]} words='' listed=''
        if ((COMP_CWORD == 1)); then
          words='\(commands.map(\.name).joined(separator: " ")) --help --version'
        elif [[ $word == -* ]]; then
          case ${COMP_WORDS[1]} in
      \(flagsOfCommands.joined(separator: "\n"))
          esac
        else
          case ${COMP_WORDS[COMP_CWORD - 1]} in
      \(values.joined(separator: "\n"))
          --allow-group) words=$(compgen -g) ;;
          esac
          [[ $word == *,* ]] && listed=${word%,*},
        fi
        mapfile -t COMPREPLY < <(compgen -P "$listed" -W "$words" -- "${word##*,}")
      }
      complete -o default -F _bridged bridged
      """
  }
}

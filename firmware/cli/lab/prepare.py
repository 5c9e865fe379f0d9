"""`moes lab prepare`."""

from firmware.cli.lab import options
from firmware.cli.options import ConfigOption, SetOption, configure
from firmware.controller.flows.blackjack.settings import dealt_variants


def prepare(config: ConfigOption = None, overrides: SetOption = None) -> None:
    """Fill the cache with all that the cabinet will ask of the lab, so that no visitor waits for it."""
    settings = configure(config, overrides)

    from firmware.lab.cache import check_writable
    from firmware.lab.messages import StartTrial
    from firmware.lab.solved import result_chances_for
    from firmware.lab.trial import play_trial
    from firmware.output.terminal import say, waiting

    folder = check_writable()
    options.compile_meanwhile()
    for name, rules in dealt_variants(settings).items():
        with waiting(f"Preparing {name}"):
            next(play_trial(StartTrial(0, rules, ("basic", "hi-lo"), seed=0, watched=False)))
            result_chances_for(rules)
    say(f"The lab's cache in {folder} is ready.")

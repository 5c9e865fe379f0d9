"""A Pi's sound cards, made of ALSA's own null device. Like its HDMI, they open only through `sysdefault`."""

from firmware.ui import sound_cards

CARDS = {
    "socket": (0, "Headphones", "bcm2835_headpho - bcm2835 Headphones", "bcm2835 Headphones"),
    "hdmi": (1, "vc4hdmi0", "vc4-hdmi - vc4-hdmi-0", "MAI PCM i2s-hifi-0"),
    "usb": (2, "Device", "USB-Audio - USB PnP Sound Device", "USB Audio"),
}
SYSDEFAULT = """
pcm.sysdefault {
    @args [ CARD ]
    @args.CARD { type string }
    type empty
    slave.pcm { @func concat strings [ "card_" $CARD ] }
}
"""


def plug_in(monkeypatch, folder, listed, working):
    """Each is names from CARDS, with spaces between."""
    cards = [CARDS[name] for name in listed.split()]
    (folder / "cards").write_text("".join(f"{n:2} [{key:15}]: {name}\n{'':22}More\n" for n, key, name, _ in cards))
    (folder / "pcm").write_text("".join(f"{n:02}-00: {pcm} : {pcm} : playback 1\n" for n, _, _, pcm in cards))
    devices = "".join(f"pcm.card_{CARDS[name][1]} {{ type null }}\n" for name in working.split())
    (folder / "alsa.conf").write_text(SYSDEFAULT + devices)
    monkeypatch.setattr(sound_cards, "ALSA", folder)
    monkeypatch.setenv("ALSA_CONFIG_PATH", str(folder / "alsa.conf"))
    monkeypatch.setenv("SDL_AUDIODRIVER", "alsa")
    monkeypatch.setenv("AUDIODEV", "")  # so that what the test sets is undone

"""All that the doctor can find. docs/troubleshooting.md and the service page's dictionaries follow this table."""

from dataclasses import dataclass, field
from typing import NamedTuple


class Diagnosis(NamedTuple):
    stops_play: bool
    symptom: str
    cause: str
    cure: str


ADVICE = {
    "no_podium": Diagnosis(
        True,
        "no {colour} podium answers",
        "it has no power, is out of reach, or has not been given its colour",
        "plug it in, then open Set-up on the dashboard; a new board needs `podium flash` first",
    ),
    "offline": Diagnosis(
        True, "it has fallen silent", "it lost power or its link", "check its cable, or bring it nearer the laptop"
    ),
    "upgrade_firmware": Diagnosis(
        True, "it speaks an older protocol", "its firmware is older than this program", "run `podium flash`"
    ),
    "upgrade_host": Diagnosis(
        True, "it speaks a newer protocol", "its firmware is newer than this program", "upgrade smart-podium"
    ),
    "old_firmware": Diagnosis(
        False, "firmware {version} is out of date", "this program was upgraded since", "run `podium flash`"
    ),
    "not_adopted": Diagnosis(
        False,
        "it is not one of this table's boards",
        "it is new, or was set up from another computer or data folder",
        "open Set-up on the dashboard and give it a colour",
    ),
    "no_colour": Diagnosis(
        False, "it has no colour", "set-up is not finished", "give it one in Set-up on the dashboard"
    ),
    "same_colour": Diagnosis(
        True,
        "two boards are {colour}",
        "both were flashed or set up with that colour",
        "give one of them another colour in Set-up on the dashboard",
    ),
    "not_calibrated": Diagnosis(
        True, "it is not calibrated", "set-up is not finished", "weigh some coins in Set-up on the dashboard"
    ),
    "no_samples": Diagnosis(
        True,
        "the HX711 gives no samples",
        "it has no power, or its DT or SCK wire is loose or swapped",
        "check the four wires between the HX711 and the ESP32",
    ),
    "cell_unplugged": Diagnosis(
        True,
        "the load cell is unplugged",
        "one of its four thin wires is off or broken, so the HX711 reads nonsense",
        "solder red to E+, black to E-, white to A- and green to A+",
    ),
    "cell_saturated": Diagnosis(
        True,
        "the load cell is saturated",
        "it is overloaded, bent or clamped; or it is unplugged, and the open input has drifted to full scale",
        "empty the platform, check that the cell's free end is free, then check its wires; replace a bent cell",
    ),
    "slow": Diagnosis(
        False,
        "the HX711 runs at 10 SPS, so moves show late and falls are hard to hear",
        "its RATE pin is grounded, as shipped",
        "set the board's switch or pad to 80; with neither, move RATE (pin 15) from ground to the supply (pin 16)",
    ),
    "noisy": Diagnosis(
        True,
        "the weight is noisy ({grams} g)",
        "a noisy supply, an HX711 whose regulator cannot work on 3.3 V, or a shaking table",
        "try another USB supply or a power bank, check that the HX711 suits 3.3 V, and shorten the cell's wires",
    ),
    "maybe_noisy": Diagnosis(
        False,
        "the weight is steady enough for a 1 kg cell, but on a 5 kg one its noise would be {grams} g",
        "it is not calibrated, so the size of its cell is not known",
        "calibrate it in Set-up on the dashboard, then check again",
    ),
    "spikes": Diagnosis(
        False,
        "the HX711 gives wild samples",
        "E- is not joined to ground on some cheap boards, or the SCK wire is loose",
        "solder a wire from E- to GND",
    ),
    "rubbing": Diagnosis(
        True,
        "the platform rubs: after a press it stayed {grams} g off",
        "it touches the base, a wire or the overload stop",
        "pass a strip of paper all round the gap, give the wires slack, and tighten the cell's screws",
    ),
    "reader_missing": Diagnosis(
        True,
        "the tag reader is missing",
        "it has no 3.3 V, or an SPI wire is loose or swapped",
        "check its wires against the wiring diagram, MOSI and MISO first; if the podium is built without one,"
        " run `podium flash --reader none`",
    ),
    "no_5v": Diagnosis(
        True,
        "the PN5180 answers but its field does not start",
        "its 5 V wire is missing: 3.3 V feeds only the logic",
        "join the module's 5V pin to the ESP32's 5 V pin (VIN)",
    ),
    "reader_blind": Diagnosis(
        False,
        "a tagged block stands on it, but no tag answers",
        "the reader is dead or too far from the platform, metal is near it, or that block's tag is dead",
        "try another block in the middle; if none answers, move the antenna up and away from metal, or replace it",
    ),
    "reader_hangs": Diagnosis(
        False,
        "the tag reader hangs and has to be reset",
        "its BUSY or RST wire is loose, or the supply sags",
        "check those wires, and keep the reader's wires under 20 cm",
    ),
    "reboots": Diagnosis(
        True,
        "it restarted during the check",
        "the supply sags when the radio or the reader draws current",
        "use a shorter cable and a supply of 2 A or more",
    ),
    "bad_link": Diagnosis(
        False,
        "messages arrive damaged or not at all",
        "a weak radio signal or a poor cable",
        "bring the laptop nearer, or try another cable",
    ),
    "no_start": Diagnosis(
        False, "its radio did not start", "it ran out of memory or power", "unplug it once, then run `podium flash`"
    ),
    "no_network": Diagnosis(
        False,
        "it cannot find the Wi-Fi network",
        "the name is wrong, or the network is 5 GHz only",
        "run `podium flash` with a 2.4 GHz network",
    ),
    "wifi_password": Diagnosis(
        False, "the Wi-Fi network turns it away", "the password is wrong", "run `podium flash` and type it again"
    ),
    "no_broker": Diagnosis(
        False,
        "it cannot reach the MQTT broker",
        "the broker is stopped, behind a firewall or at a new address",
        "start `podium broker`; if the address has changed, run `podium flash`",
    ),
    "broker_password": Diagnosis(
        False, "the MQTT broker turns it away", "the broker's password has changed", "run `podium flash` again"
    ),
    "no_bluetooth": Diagnosis(
        False,
        "Bluetooth is not available",
        "there is no adapter, or its service is not running",
        "plug in a Bluetooth adapter, or use USB cables and `--links usb`",
    ),
    "bluetooth_off": Diagnosis(
        False, "Bluetooth is not available", "it is turned off", "turn it on, or use USB cables"
    ),
    "bluetooth_blocked": Diagnosis(
        False,
        "Bluetooth is not available",
        "it is blocked, as in flight mode or on a new Raspberry Pi",
        "run `rfkill unblock bluetooth`",
    ),
    "bluetooth_switched_off": Diagnosis(
        False, "Bluetooth is not available", "a switch or a key on this computer blocks it", "turn its radios on"
    ),
    "bluetooth_denied": Diagnosis(
        False,
        "Bluetooth is not available",
        "this program may not use it",
        "allow it for your terminal in the system's privacy settings, or use USB cables and `--links usb`",
    ),
    "bluetooth_slow": Diagnosis(
        False,
        "Bluetooth did not start a scan within a minute",
        "the system is waiting for your permission, or the adapter hangs",
        "answer the system's question, or turn Bluetooth off and on; then run the doctor again",
    ),
    "serial_denied": Diagnosis(
        True,
        "you may not open {port}",
        "your account is not in the group that owns serial ports",
        "run `sudo usermod -aG dialout $USER` (uucp on Arch), then log out and in",
    ),
    "no_audio": Diagnosis(
        False,
        "no audio device opens",
        "there is none, or another program holds it",
        "plug in a speaker; meanwhile the dashboard plays the sounds",
    ),
}


@dataclass(frozen=True, slots=True)
class Finding:
    code: str  # a key of ADVICE
    params: dict[str, str | float] = field(default_factory=dict)

    @property
    def advice(self) -> Diagnosis:
        advice = ADVICE[self.code]
        return advice._replace(symptom=advice.symptom.format_map(self.params))

    def to_json(self) -> dict[str, object]:
        return {"code": self.code, "params": self.params, "stops_play": self.advice.stops_play}
